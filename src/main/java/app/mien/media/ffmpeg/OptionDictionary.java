package app.mien.media.ffmpeg;

import static org.bytedeco.ffmpeg.global.avutil.av_dict_free;
import static org.bytedeco.ffmpeg.global.avutil.av_dict_set;

import java.util.Map;
import org.bytedeco.ffmpeg.avutil.AVDictionary;

/** An {@code AVDictionary} of options for one FFmpeg call. */
final class OptionDictionary implements AutoCloseable {
  private final AVDictionary dictionary = new AVDictionary(null);

  OptionDictionary(Map<String, String> options) {
    options.forEach((name, value) -> av_dict_set(dictionary, name, value, 0));
  }

  AVDictionary get() {
    return dictionary;
  }

  @Override
  public void close() {
    av_dict_free(dictionary);
  }
}
