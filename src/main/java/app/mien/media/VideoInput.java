package app.mien.media;

import app.mien.error.MienException;
import app.mien.media.video.CertificateVerifier;
import app.mien.media.video.StreamUrl;
import java.io.File;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;

/** Where frames come from. {@link FrameSource#open} opens one. */
public sealed interface VideoInput {
  /** A stream if the text is a URL, and otherwise a file to be read as fast as it can be. */
  static VideoInput parse(String fileOrUrl) {
    if (StreamUrl.isUrlLike(fileOrUrl) && !new File(fileOrUrl).exists()) {
      return new Stream(fileOrUrl);
    }
    try {
      return new VideoFile(Path.of(fileOrUrl));
    } catch (InvalidPathException e) {
      throw new MienException("That is neither a file's name nor a stream's address.");
    }
  }

  /** A stream if the text is a URL, and otherwise the camera with that number, name or selector. */
  static VideoInput camera(String numberNameOrUrl) {
    return StreamUrl.isUrlLike(numberNameOrUrl)
        ? new Stream(numberNameOrUrl)
        : Cameras.find(numberNameOrUrl);
  }

  /** A name that is safe to show and to store: it holds no password. */
  String label();

  /** Whether frames arrive in real time, so that a slow reader misses some. */
  default boolean isLive() {
    return true;
  }

  /**
   * This {@code rtsps} or {@code https} stream, accepting only the given certificate.
   *
   * @param fingerprintOrFile a SHA-256 fingerprint, or the path of a PEM or DER file
   */
  default VideoInput withCertificate(String fingerprintOrFile) {
    if (this instanceof Stream stream && StreamUrl.parse(stream.url()).usesTls()) {
      return new Stream(stream.url(), fingerprintOrFile);
    }
    throw new MienException("A certificate applies only to an rtsps or https address.");
  }

  /**
   * A camera, from {@link Cameras}. Each connection looks it up by the first of {@code id}, {@code
   * name} and {@code index} that it has. With none of them, it is the default camera.
   *
   * @param index the system's number for it, or -1
   * @param name empty if unknown
   * @param id derived from its serial number and port; empty if unknown
   */
  record Camera(int index, String name, String id) implements VideoInput {
    public Camera(int index, String name) {
      this(index, name, "");
    }

    @Override
    public String label() {
      return !name.isEmpty() ? name : index >= 0 ? "camera " + index : "the camera";
    }

    /** Text to store, from which {@link VideoInput#camera} finds this camera again. */
    public String selector() {
      return !id.isEmpty()
          ? Cameras.ID_PREFIX + id
          : !name.isEmpty() ? name : String.valueOf(Math.max(0, index));
    }
  }

  /** How a video file is played. */
  enum PlaybackMode {
    /** Every frame, as fast as the reader takes them. */
    FAST,
    /** Once, in real time, like a camera. */
    REAL_TIME,
    /** In real time, repeatedly. */
    LOOP
  }

  /** A video file. */
  record VideoFile(Path path, PlaybackMode mode) implements VideoInput {
    public VideoFile(Path path) {
      this(path, PlaybackMode.FAST);
    }

    @Override
    public String label() {
      return path.toString();
    }

    @Override
    public boolean isLive() {
      return mode != PlaybackMode.FAST;
    }
  }

  /**
   * An RTSP or HTTP stream.
   *
   * @param url may hold a password: show and store {@link #label} instead
   * @param certificate the fingerprint of the only certificate to accept; empty to use the trust
   *     store
   */
  record Stream(String url, String certificate) implements VideoInput {
    public Stream {
      url = StreamUrl.parse(url).text();
      certificate = certificate.isEmpty() ? "" : CertificateVerifier.parseFingerprint(certificate);
    }

    public Stream(String url) {
      this(url, "");
    }

    @Override
    public String label() {
      return StreamUrl.parse(url).toString();
    }

    @Override
    public String toString() {
      return label();
    }
  }
}
