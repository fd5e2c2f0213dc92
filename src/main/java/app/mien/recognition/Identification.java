package app.mien.recognition;

import app.mien.identity.Identity;
import app.mien.vision.FoundFace;
import java.util.List;

/**
 * A face in an image, and who it is.
 *
 * @param candidates the two people between whom the network could not decide, if that is why the
 *     face is Unknown; otherwise empty
 */
public record Identification(FoundFace face, Identity identity, List<String> candidates) {}
