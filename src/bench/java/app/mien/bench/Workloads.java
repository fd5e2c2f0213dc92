package app.mien.bench;

import app.mien.media.BgrImage;
import app.mien.media.MatScope;
import app.mien.media.MediaFileScanner;
import app.mien.media.Photo;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.opencv.core.Core;
import org.opencv.core.CvType;
import org.opencv.core.Mat;
import org.opencv.core.Rect;
import org.opencv.core.Size;
import org.opencv.imgproc.Imgproc;

/** The benchmark's inputs, made from the public data once and kept under {@code directory}. */
record Workloads(Path data, Path directory) {
  /** Writes something at the path that it is given. */
  interface InputGenerator {
    void generate(Path path) throws IOException;
  }

  Path getOrCreate(String name, InputGenerator generator) {
    Path path = directory.resolve(name);
    Path partial = directory.resolve("partial-" + name);
    try {
      if (!Files.exists(path)) {
        Files.createDirectories(directory);
        ResourceUsage.of(List.of("rm", "-rf", partial));
        generator.generate(partial);
        Files.move(partial, path);
      }
      return path;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * JPEGs of one LFW portrait each, at sizes from a quarter to all of the height, on a landscape
   * with a camera's grain. At 12 MP they take about 3 MB, like a phone's.
   */
  Path getPhotos(int width, int height, int count) {
    return getOrCreate(
        "photos-" + width + "-" + count,
        path -> {
          Files.createDirectories(path);
          List<Path> portraits = MediaFileScanner.findPhotos(data.resolve("lfw-100/known"));
          for (int n = 0; n < count; n++) {
            int size = (int) (height * (0.25 + 0.75 * (n * 7 % 10) / 10));
            var bounds =
                new Rect((width - size) * (n % 5) / 4, (height - size) * (n % 3) / 2, size, size);
            Path portrait = portraits.get(n * portraits.size() / count);
            Files.write(
                path.resolve("%04d.jpg".formatted(n)),
                renderScene(new Size(width, height), portrait, bounds));
          }
        });
  }

  private byte[] renderScene(Size size, Path portrait, Rect bounds) {
    try (BgrImage scene = Photo.read(data.resolve("formats/exif/Landscape_1.jpg")).decode();
        BgrImage face = Photo.read(portrait).decode();
        var scope = new MatScope()) {
      Imgproc.resize(scene.mat(), scene.mat(), size, 0, 0, Imgproc.INTER_AREA);
      Imgproc.resize(
          face.mat(),
          scope.own(scene.mat().submat(bounds)),
          bounds.size(),
          0,
          0,
          Imgproc.INTER_CUBIC);
      Mat grain = scope.own(new Mat(size, CvType.CV_16SC3));
      Core.randn(grain, 0, 3);
      Core.add(scene.mat(), grain, scene.mat(), scope.createMat(), CvType.CV_8UC3);
      return scene.toJpeg(90);
    }
  }

  /** One signer's clip, again and again. */
  Path getOneFaceVideo(int frames) {
    return runFfmpeg(
        "face-" + frames + ".mkv",
        frames,
        "-stream_loop",
        -1,
        "-i",
        data.resolve("webcam/signer-d/night.mkv"),
        "-c",
        "copy");
  }

  /**
   * The same clip as an HD camera sends it: 1080p H.264 at 15 fps and 4 Mbit/s, with sensor noise.
   */
  Path getHdVideo(int frames) {
    Path clip = data.resolve("webcam/signer-d/night.mkv");
    String filter = "fps=15,scale=1440:1080,pad=1920:1080:240:0:gray,noise=alls=3:allf=t";
    Path loop =
        runFfmpeg(
            "hd-loop.mkv",
            60,
            "-stream_loop",
            -1,
            "-i",
            clip,
            "-vf",
            filter,
            "-pix_fmt",
            "yuv420p",
            "-b:v",
            "4M",
            "-g",
            30,
            "-bf",
            0,
            "-preset",
            "veryfast");
    return runFfmpeg("hd-" + frames + ".mkv", frames, "-stream_loop", -1, "-i", loop, "-c", "copy");
  }

  private Path runFfmpeg(String name, int frames, Object... options) {
    return getOrCreate(
        name,
        path -> {
          var command = new ArrayList<Object>(List.of("ffmpeg", "-nostdin", "-v", "error"));
          command.addAll(List.of(options));
          command.addAll(List.of("-an", "-frames:v", frames, path));
          ResourceUsage.of(command);
        });
  }

  /** Links to the directories of this many people: those of {@code lfw-100}, then others. */
  Path getPeople(int count) {
    return getOrCreate(
        "people-" + count,
        path -> {
          Files.createDirectories(path);
          try (Stream<Path> known = Files.list(data.resolve("lfw-100/enrol"));
              Stream<Path> others = Files.list(data.resolve("lfw-background"))) {
            for (Path person :
                Stream.concat(known.sorted(), others.sorted()).limit(count).toList()) {
              Files.createSymbolicLink(path.resolve(person.getFileName()), person.toAbsolutePath());
            }
          }
        });
  }

  /** One photo each of a few people, which is how face_recognition takes its gallery. */
  Path getPeerGallery(int count) {
    return getOrCreate(
        "peer-" + count,
        path -> {
          Files.createDirectories(path);
          List<Path> photos = MediaFileScanner.findPhotos(getPeople(count));
          for (int n = 0; n < count; n++) {
            Files.copy(photos.get(5 * n), path.resolve(n + ".jpg"));
          }
        });
  }
}
