package app.mien.vision;

import ai.onnxruntime.OnnxJavaType;
import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtSession;
import app.mien.media.BgrImage;
import app.mien.platform.ShutdownGuard;
import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.opencv.core.Mat;

/** The three pretrained models. Each loads once, lives as long as the process, and is shareable. */
enum OnnxModel {
  DETECTOR,
  MESH,
  EMBEDDER;

  @SuppressWarnings("ImmutableEnumChecker") // Set once, on first use.
  private @Nullable OrtSession session;

  synchronized OrtSession load() {
    if (session == null) {
      String resource = "/app/mien/models/" + name().toLowerCase(Locale.ROOT) + ".onnx";
      OrtEnvironment runtime = OnnxRuntime.getEnvironment();
      try (var _ = ShutdownGuard.forNativeCall();
          InputStream model = OnnxModel.class.getResourceAsStream(resource);
          var options = new OrtSession.SessionOptions()) {
        // These models are too small to split well; Mien gives each core its own image instead.
        options.setIntraOpNumThreads(1);
        session = runtime.createSession(model.readAllBytes(), options);
      } catch (IOException | OrtException e) {
        throw new IllegalStateException("Cannot load " + resource, e);
      }
    }
    return session;
  }

  /** The model's outputs for an image, whose pixels it reads without copying. */
  float[][] run(BgrImage image) {
    Mat mat = image.mat();
    if (!mat.isContinuous()) {
      throw new IllegalArgumentException("A model cannot read part of a picture");
    }
    OrtSession loaded = load();
    ByteBuffer pixels =
        MemorySegment.ofAddress(mat.dataAddr()).reinterpret(3 * mat.total()).asByteBuffer();
    long[] shape = {1, mat.rows(), mat.cols(), 3};
    OrtEnvironment runtime = OnnxRuntime.getEnvironment();
    try (var _ = ShutdownGuard.forNativeCall();
        var input = OnnxTensor.createTensor(runtime, pixels, shape, OnnxJavaType.UINT8);
        var result = loaded.run(Map.of("pixels", input))) {
      float[][] outputs = new float[result.size()][];
      for (int n = 0; n < outputs.length; n++) {
        outputs[n] = ((OnnxTensor) result.get(n)).getFloatBuffer().array();
      }
      return outputs;
    } catch (OrtException e) {
      throw new IllegalStateException(e);
    }
  }
}
