package app.mien.packaging;

import java.awt.RenderingHints;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.imageio.ImageIO;

/** The icon in Windows's and macOS's formats, each of which is a short header before a PNG. */
record IconConverter(Path png) {
  Path writeIco(Path file) throws IOException {
    int header = 22;
    byte[] image = scaleTo(256);
    ByteBuffer out = ByteBuffer.allocate(header + image.length).order(ByteOrder.LITTLE_ENDIAN);
    // Reserved, the type "icon", one image.
    out.putShort((short) 0).putShort((short) 1).putShort((short) 1);
    // Sides of 0 mean 256. No palette, one plane, 32 bits a pixel.
    out.putInt(0).putShort((short) 1).putShort((short) 32);
    return Files.write(file, out.putInt(image.length).putInt(header).put(image).array());
  }

  Path writeIcns(Path file) throws IOException {
    byte[] image = scaleTo(512);
    ByteBuffer out = ByteBuffer.allocate(16 + image.length);
    out.put("icns".getBytes(StandardCharsets.US_ASCII)).putInt(out.capacity());
    out.put("ic09".getBytes(StandardCharsets.US_ASCII)).putInt(8 + image.length);
    return Files.write(file, out.put(image).array());
  }

  private byte[] scaleTo(int size) throws IOException {
    var image = new BufferedImage(size, size, BufferedImage.TYPE_INT_ARGB);
    var graphics = image.createGraphics();
    graphics.setRenderingHint(
        RenderingHints.KEY_INTERPOLATION, RenderingHints.VALUE_INTERPOLATION_BILINEAR);
    graphics.drawImage(ImageIO.read(png.toFile()), 0, 0, size, size, null);
    var bytes = new ByteArrayOutputStream();
    ImageIO.write(image, "png", bytes);
    return bytes.toByteArray();
  }
}
