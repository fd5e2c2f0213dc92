package app.mien.enrolment;

import app.mien.gallery.EnrolmentSample;
import app.mien.identity.FaceTemplate;
import app.mien.vision.FaceQuality;
import java.util.List;
import java.util.Optional;

/**
 * One of the people in a photo or video.
 *
 * @param samples what would be stored of them
 * @param frames every face of theirs in the file
 * @param prominence see {@link PrimaryFaceSelector#computeProminence}
 * @param defect why even their best face is too poor to enrol
 */
record Candidate(
    List<EnrolmentSample> samples,
    FaceTemplate template,
    List<FaceTemplate> frames,
    double prominence,
    Optional<FaceQuality.Defect> defect) {}
