package app.mien.live;

import app.mien.SyntheticImages;
import app.mien.media.BgrImage;
import app.mien.media.Frame;
import app.mien.media.MatScope;
import app.mien.media.Mp4Writer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.opencv.core.CvType;
import org.opencv.core.Mat;
import org.opencv.imgproc.Imgproc;

/** A video of sample faces at 30 frames a second, whose frames are drawn when they are needed. */
public final class SyntheticVideo {
  private final List<IntFunction<BgrImage>> frames = new ArrayList<>();

  public static BgrImage createEmptyScene() {
    return SyntheticImages.createBlank(400, 240);
  }

  /** The room with a face on the left and, if a second is given, one on the right. */
  public static BgrImage createEmptyScene(int shift, String... photos) {
    BgrImage room = createEmptyScene();
    for (int n = 0; n < photos.length; n++) {
      SyntheticImages.paste(room, photos[n], 40 + 190 * n + shift, 40, 120);
    }
    return room;
  }

  /** Adds a shot of faces that sway a little. */
  public SyntheticVideo of(double seconds, String... photos) {
    return append(seconds, n -> createEmptyScene((int) Math.round(4 * Math.sin(n / 6.0)), photos));
  }

  /** Adds a shot of one face whose mouth moves, as no photo's can. */
  public SyntheticVideo createTalkingFace(double seconds, String photo) {
    return append(seconds, n -> displaceMouth(createEmptyScene(0, photo), 3 * Math.sin(n / 3.0)));
  }

  private static BgrImage displaceMouth(BgrImage room, double pixels) {
    var map = new float[2 * room.width() * room.height()];
    for (int y = 0, index = 0; y < room.height(); y++) {
      for (int x = 0; x < room.width(); x++) {
        map[index++] = x;
        map[index++] =
            (float)
                (y
                    + pixels
                        * Math.exp(-Math.pow((x - 100) / 24.0, 2) - Math.pow((y - 152) / 14.0, 2)));
      }
    }
    try (room;
        var scope = new MatScope()) {
      Mat coordinates = scope.own(new Mat(room.mat().size(), CvType.CV_32FC2));
      coordinates.put(0, 0, map);
      var result = new BgrImage(new Mat());
      Imgproc.remap(room.mat(), result.mat(), coordinates, scope.createMat(), Imgproc.INTER_LINEAR);
      return result;
    }
  }

  /** Adds a shot, drawn from each frame's index in the video. */
  public SyntheticVideo append(double seconds, IntFunction<BgrImage> frame) {
    IntStream.range(0, (int) Math.round(30 * seconds)).forEach(_ -> frames.add(frame));
    return this;
  }

  public Path write(Path file) {
    List<BgrImage> images = IntStream.range(0, frames.size()).mapToObj(this::render).toList();
    try {
      return Mp4Writer.write(file, images);
    } finally {
      images.forEach(BgrImage::close);
    }
  }

  private BgrImage render(int n) {
    return frames.get(n).apply(n);
  }

  /** Each frame's result, and the one in which everyone leaves. */
  List<FrameResult> showTo(VideoRecogniser videoRecogniser) {
    var results = new ArrayList<FrameResult>();
    for (int n = 0; n < frames.size(); n++) {
      try (Frame frame = Frame.of(render(n), n / 30.0)) {
        results.add(videoRecogniser.processFrame(frame));
      }
    }
    results.add(videoRecogniser.finish());
    return results;
  }
}
