package app.mien.live;

import app.mien.media.BgrImage;
import app.mien.media.MatScope;
import app.mien.media.Photo;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.DoubleBinaryOperator;
import org.opencv.core.Core;
import org.opencv.core.CvType;
import org.opencv.core.Mat;
import org.opencv.core.Point;
import org.opencv.core.Scalar;
import org.opencv.core.Size;
import org.opencv.imgproc.Imgproc;

/** A printed or displayed photo that is held to a camera. Every parameter follows from a seed. */
public final class SimulatedPhoto implements AutoCloseable {
  /** What is done to the photo. Each kind also has hand tremor, sensor noise and compression. */
  public enum Attack {
    FLAT,
    TILTED,
    BENT,
    SHAKEN,
    PHONE,
    GLARE,
    HAND
  }

  static final int FRAME_SIZE = 384;
  private static final int GRID_SIZE = 48;

  /** The camera's distance from the photo, in pixels. */
  private static final double DISTANCE = 600;

  private final Mat photo = new Mat();
  private final Attack attack;
  private final long seed;
  private final double[] parameters;

  /** The photo is scaled to between 0.6 and 1.4 times {@code meanWidth} pixels. */
  public SimulatedPhoto(BgrImage image, double meanWidth, Attack attack, long seed) {
    this.attack = attack;
    this.seed = seed;
    parameters = new SplittableRandom(seed).doubles(64).toArray();
    double scale = meanWidth * getParameter(0, 0.6, 1.4) / image.width();
    Imgproc.resize(
        image.mat(),
        photo,
        new Size(),
        scale,
        scale,
        scale < 1 ? Imgproc.INTER_AREA : Imgproc.INTER_CUBIC);
    if (attack == Attack.PHONE) {
      Core.copyMakeBorder(photo, photo, 24, 24, 8, 8, Core.BORDER_CONSTANT, Scalar.all(15));
    }
  }

  private double getParameter(int index, double min, double max) {
    return min + (max - min) * parameters[index];
  }

  /** From -1 to 1, at between half of {@code maxHertz} and all of it. It uses two parameters. */
  private double oscillate(int index, double maxHertz, double seconds) {
    return Math.sin(
        2
            * Math.PI
            * (seconds * getParameter(index, maxHertz / 2, maxHertz) + parameters[index + 1]));
  }

  /** The camera's frame at this time. */
  public BgrImage render(double seconds) {
    try (var scope = new MatScope()) {
      Mat frame = scope.own(Mat.zeros(FRAME_SIZE, FRAME_SIZE, CvType.CV_32FC3));
      // Several samples of one exposure give motion blur.
      int sampleCount = attack == Attack.SHAKEN ? 4 : 1;
      for (int sample = 0; sample < sampleCount; sample++) {
        Imgproc.accumulate(project(seconds + sample / 160.0, scope), frame);
      }
      frame.convertTo(frame, -1, (1 + 0.05 * oscillate(1, 0.5, seconds)) / sampleCount);
      switch (attack) {
        case PHONE -> addScreenPatterns(frame, seconds, scope);
        case GLARE -> addGlare(frame, seconds, scope);
        case HAND -> addHand(frame, seconds, scope);
        case FLAT, TILTED, BENT, SHAKEN -> {}
      }
      Mat noise = scope.own(new Mat(frame.size(), frame.type()));
      Core.setRNGSeed((int) (1000 * (seed + seconds)) + 1);
      Core.randn(noise.reshape(1), 0, getParameter(3, 1, 6));
      Mat pixels = scope.createMat();
      Core.add(frame, noise, pixels, scope.createMat(), CvType.CV_8UC3);
      return Photo.of(new BgrImage(pixels).toJpeg((int) getParameter(4, 55, 92))).decode();
    }
  }

  /** Intersects each pixel's ray with the rotated, curved sheet. */
  private Mat project(double seconds, MatScope scope) {
    double maxTilt =
        switch (attack) {
          case FLAT -> 0.03;
          case TILTED, BENT -> getParameter(5, 0.25, 0.6);
          case SHAKEN, PHONE, GLARE, HAND -> getParameter(5, 0.05, 0.3);
        };
    double tremor = attack == Attack.SHAKEN ? getParameter(6, 5, 16) : 1.5;
    double yaw = maxTilt * oscillate(7, 0.7, seconds);
    double pitch = 0.7 * maxTilt * oscillate(9, 0.7, seconds);
    double roll = 0.3 * maxTilt * oscillate(11, 0.7, seconds);
    double shiftX = 12 * oscillate(13, 0.4, seconds) + tremor * oscillate(15, 5, seconds);
    double shiftY = 8 * oscillate(17, 0.4, seconds) + tremor * oscillate(19, 5, seconds);
    double curvature =
        attack == Attack.BENT
            ? (getParameter(21, -0.8, 0.8) + 0.4 * oscillate(22, 0.8, seconds)) / photo.cols()
            : 0;
    double bendAngle = getParameter(24, -0.4, 0.4) + (parameters[25] < 0.3 ? Math.PI / 2 : 0);
    double[] origin = rotate(-shiftX, -shiftY, -DISTANCE, yaw, pitch, roll);
    var map = new float[2 * GRID_SIZE * GRID_SIZE];
    for (int cell = 0; cell < GRID_SIZE * GRID_SIZE; cell++) {
      int row = cell / GRID_SIZE;
      double x = ((cell % GRID_SIZE + 0.5) / GRID_SIZE - 0.5) * FRAME_SIZE;
      double y = ((row + 0.5) / GRID_SIZE - 0.5) * FRAME_SIZE;
      double[] ray = rotate(x, y, DISTANCE, yaw, pitch, roll);
      double u = 0;
      double v = 0;
      for (int iteration = 0; iteration < 8; iteration++) {
        double offset =
            Math.min(
                Math.abs(u * Math.cos(bendAngle) + v * Math.sin(bendAngle)), photo.cols() / 2.0);
        double length = (curvature * offset * offset - origin[2]) / ray[2];
        u = origin[0] + length * ray[0];
        v = origin[1] + length * ray[1];
      }
      map[2 * cell] = (float) (u + photo.cols() / 2.0);
      map[2 * cell + 1] = (float) (v + photo.rows() / 2.0);
    }
    Mat coordinates = scope.own(new Mat(GRID_SIZE, GRID_SIZE, CvType.CV_32FC2));
    coordinates.put(0, 0, map);
    Imgproc.resize(coordinates, coordinates, new Size(FRAME_SIZE, FRAME_SIZE));
    Mat projected = scope.createMat();
    Imgproc.remap(
        photo,
        projected,
        coordinates,
        scope.createMat(),
        Imgproc.INTER_LINEAR,
        Core.BORDER_CONSTANT,
        Scalar.all(150));
    return projected;
  }

  private static double[] rotate(
      double x, double y, double z, double yaw, double pitch, double roll) {
    double x1 = x * Math.cos(yaw) + z * Math.sin(yaw);
    double z1 = z * Math.cos(yaw) - x * Math.sin(yaw);
    double y1 = y * Math.cos(pitch) + z1 * Math.sin(pitch);
    return new double[] {
      x1 * Math.cos(roll) - y1 * Math.sin(roll),
      x1 * Math.sin(roll) + y1 * Math.cos(roll),
      z1 * Math.cos(pitch) - y * Math.sin(pitch)
    };
  }

  /** Moiré that drifts, and the backlight's rolling bands. */
  private void addScreenPatterns(Mat frame, double seconds, MatScope scope) {
    double angle = getParameter(26, 0, Math.PI) + 0.3 * oscillate(27, 0.5, seconds);
    double frequency = 2 * Math.PI / getParameter(29, 3, 14);
    double frequencyX = frequency * Math.cos(angle);
    double frequencyY = frequency * Math.sin(angle);
    double amplitude = getParameter(30, 0.01, 0.06);
    Core.multiply(
        frame,
        createField(
            (x, y) ->
                1
                    + amplitude * Math.sin(x * frequencyX + y * frequencyY + 9 * seconds)
                    + 0.05 * Math.sin(y / 14 + 20 * seconds),
            scope),
        frame);
  }

  /** A spot or streak of reflected light that crosses the face. */
  private void addGlare(Mat frame, double seconds, MatScope scope) {
    double centreX = FRAME_SIZE / 2.0 + 60 * oscillate(26, 0.8, seconds);
    double centreY = FRAME_SIZE / 2.0 + 40 * oscillate(28, 0.8, seconds);
    double width = getParameter(30, 7, 40);
    double length = width * getParameter(31, 1, 5);
    double strength = getParameter(32, 50, 170);
    Core.add(
        frame,
        createField(
            (x, y) -> {
              double across = (x - centreX + 0.4 * (y - centreY)) / width;
              double along = (y - centreY) / length;
              return strength * Math.exp(-(across * across + along * along) / 2);
            },
            scope),
        frame);
  }

  /** A hand that sweeps across the face or only reaches into part of it. */
  private void addHand(Mat frame, double seconds, MatScope scope) {
    double size = photo.cols() * getParameter(26, 0.1, 0.2);
    double direction = getParameter(27, 0, 2 * Math.PI);
    double travel = photo.cols() * getParameter(28, 0.15, 0.6) * oscillate(29, 0.8, seconds);
    double angle = getParameter(31, -1.5, 1.5) - Math.PI / 2;
    double reach = size * getParameter(32, 0.5, 3);
    double palmX = FRAME_SIZE / 2.0 + travel * Math.cos(direction) - reach * Math.cos(angle);
    double palmY = FRAME_SIZE / 2.0 + travel * Math.sin(direction) - reach * Math.sin(angle);
    double tone = getParameter(33, 0.45, 1.1);
    Mat hand = scope.own(Mat.zeros(frame.size(), frame.type()));
    for (int layer = 0; layer < 2; layer++) {
      // The darker, wider layer shows as the creases between the fingers.
      double level = tone * (layer == 0 ? 0.75 : 1);
      var colour = new Scalar(135 * level, 160 * level, 210 * level);
      var palm = new Point(palmX, palmY);
      Imgproc.line(
          hand, palm, move(palm, angle, -FRAME_SIZE), colour, (int) (1.5 * size) - 3 * layer);
      for (int finger = -2; finger < (parameters[34] < 0.3 ? -1 : 3); finger++) {
        Imgproc.line(
            hand,
            move(palm, angle + finger * 0.5, 0.6 * size),
            move(
                palm,
                angle + finger * getParameter(35, 0.14, 0.3),
                size * (2.3 - 0.2 * Math.abs(finger))),
            colour,
            Math.max(2, (int) (0.4 * size) - 3 * layer));
      }
    }
    Mat transparency = scope.createMat();
    Imgproc.threshold(hand, transparency, 0, 1, Imgproc.THRESH_BINARY_INV);
    for (Mat layer : List.of(hand, transparency)) {
      Imgproc.GaussianBlur(layer, layer, new Size(), getParameter(36, 0.6, 2.5));
    }
    Core.multiply(frame, transparency, frame);
    Core.add(frame, hand, frame);
  }

  private static Point move(Point from, double angle, double distance) {
    return new Point(from.x + distance * Math.cos(angle), from.y + distance * Math.sin(angle));
  }

  private static Mat createField(DoubleBinaryOperator valueAt, MatScope scope) {
    var values = new float[FRAME_SIZE * FRAME_SIZE];
    for (int index = 0; index < values.length; index++) {
      int row = index / FRAME_SIZE;
      values[index] = (float) valueAt.applyAsDouble(index % FRAME_SIZE, row);
    }
    Mat field = scope.own(new Mat(FRAME_SIZE, FRAME_SIZE, CvType.CV_32F));
    field.put(0, 0, values);
    Imgproc.cvtColor(field, field, Imgproc.COLOR_GRAY2BGR);
    return field;
  }

  @Override
  public void close() {
    photo.release();
  }
}
