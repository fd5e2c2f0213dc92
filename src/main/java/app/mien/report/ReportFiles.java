package app.mien.report;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import app.mien.platform.OutputFile;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.zip.CRC32;

/**
 * The output files of reports and charts. Charts are marked, so that one never replaces a photo.
 */
public final class ReportFiles {
  private static final String PNG_MARK = "Software\0Mien";

  /** The signature and the IHDR chunk. */
  private static final int PNG_HEADER_BYTES = 33;

  private static final OutputFile.Kind PNG =
      OutputFile.Kind.matching("a picture that Mien drew", false, ".PNG.*" + PNG_MARK);
  private static final OutputFile.Kind SVG =
      OutputFile.Kind.matching(
          "a chart that Mien drew", false, "<svg xmlns=\"[^\"]*\" role=\"img\"");
  private static final OutputFile.Kind HTML =
      OutputFile.Kind.matching("an evaluation report", true, "<!doctype html>.*<title>Mien");

  private ReportFiles() {}

  public static OutputFile ofPng(Path path) {
    return new OutputFile(path, PNG);
  }

  public static OutputFile ofSvg(Path path) {
    return new OutputFile(path, SVG);
  }

  /** Private, because the page holds face crops. */
  public static OutputFile ofEvaluation(Path path) {
    return new OutputFile(path, HTML);
  }

  /** {@code png} with the text chunk by which {@link #ofPng} recognises it. */
  public static byte[] markPng(byte[] png) {
    byte[] chunk = ("tEXt" + PNG_MARK).getBytes(ISO_8859_1);
    var checksum = new CRC32();
    checksum.update(chunk);
    return ByteBuffer.allocate(png.length + chunk.length + 8)
        .put(png, 0, PNG_HEADER_BYTES)
        .putInt(PNG_MARK.length())
        .put(chunk)
        .putInt((int) checksum.getValue())
        .put(png, PNG_HEADER_BYTES, png.length - PNG_HEADER_BYTES)
        .array();
  }
}
