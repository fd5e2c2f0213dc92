package app.mien.media.video;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import app.mien.media.Frame;
import app.mien.media.FrameSource;
import app.mien.media.ImageFixtures;
import app.mien.media.ffmpeg.AvioInput;
import app.mien.media.ffmpeg.Demuxer;
import app.mien.media.ffmpeg.FfmpegException;
import app.mien.media.ffmpeg.FfmpegLoader;
import java.io.IOException;
import java.net.Socket;
import java.nio.ByteBuffer;
import org.bytedeco.ffmpeg.avcodec.AVPacket;

/** Request handlers that behave like network cameras. */
final class FakeStreams {
  static final String MULTIPART_RESPONSE =
      "HTTP/1.1 200 OK\r\nContent-Type: multipart/x-mixed-replace; boundary=next\r\n\r\n";
  static final String JPEG =
      new String(ImageFixtures.encode("jpg", ImageFixtures.createFace()), ISO_8859_1);
  static final String STANDARD_PART =
      "--next\r\nContent-Type: image/jpeg\r\nContent-Length: "
          + JPEG.length()
          + "\r\n\r\n"
          + JPEG
          + "\r\n";

  private static final String SDP =
      "v=0\r\no=- 0 0 IN IP4 127.0.0.1\r\ns=door\r\nt=0 0\r\nm=video 0 RTP/AVP 96\r\na=rtpmap:96 H264/90000\r\na=control:track1\r\n";

  private FakeStreams() {}

  /** Sends {@code part} four times, and keeps the connection open. */
  static LoopbackServer.Handler createMjpeg(String part) {
    return (_, client) -> LoopbackServer.write(client, MULTIPART_RESPONSE + part.repeat(4));
  }

  /** Answers each request with {@code status} and {@code headers}, in the request's protocol. */
  static LoopbackServer.Handler createRefusal(String status, String headers) {
    return (request, client) ->
        reply(request, client, status, headers + "Content-Length: 0\r\n\r\n");
  }

  /** An RTSP server that calls {@code player} after PLAY. Parameter sets are only in the stream. */
  static LoopbackServer.Handler createRtsp(LoopbackServer.Handler player) {
    return (request, client) -> {
      String method = request.substring(0, request.indexOf(' '));
      reply(
          request,
          client,
          "200 OK",
          switch (method) {
            case "DESCRIBE" ->
                "Content-Type: application/sdp\r\nContent-Length: "
                    + SDP.length()
                    + "\r\n\r\n"
                    + SDP;
            case "SETUP" -> "Session: 1\r\nTransport: RTP/AVP/TCP;unicast;interleaved=0-1\r\n\r\n";
            default -> "\r\n";
          });
      if (method.equals("PLAY")) {
        player.respond(request, client);
      }
    };
  }

  /** An RTSP server that sends all of a fixture's frames at once, and keeps the connection open. */
  static LoopbackServer.Handler createRtsp(String fixture) {
    return createRtsp((_, client) -> {
      FfmpegLoader.load();
      int sequenceNumber = 0;
      try (Demuxer demuxer = Demuxer.open(AvioInput.of(ImageFixtures.readFixture(fixture)))) {
        while (true) {
          AVPacket packet = demuxer.read();
          var data = new byte[packet.size()];
          packet.data().get(data);
          for (String unit : new String(data, ISO_8859_1).split("\0{2,3}\1", -1)) {
            if (!unit.isEmpty()) {
              writeRtp(client, sequenceNumber++, packet.pts(), unit);
            }
          }
        }
      } catch (FfmpegException _) {
        // The end of the fixture.
      }
    });
  }

  /** Sends one NAL unit in an interleaved RTP packet (RFC 2326, 10.12; RFC 6184, 5.6). */
  static void writeRtp(Socket client, int sequenceNumber, long timestamp, String unit)
      throws IOException {
    ByteBuffer packet = ByteBuffer.allocate(16 + unit.length());
    packet.putShort((short) ('$' << 8)).putShort((short) (12 + unit.length()));
    packet
        .putShort((short) 0x8060)
        .putShort((short) sequenceNumber)
        .putInt((int) timestamp)
        .putInt(1);
    client.getOutputStream().write(packet.put(unit.getBytes(ISO_8859_1)).array());
  }

  private static void reply(String request, Socket client, String status, String rest)
      throws IOException {
    String start =
        request
            .lines()
            .filter(line -> line.startsWith("CSeq"))
            .findFirst()
            .map(sequence -> "RTSP/1.0 " + status + "\r\n" + sequence)
            .orElse("HTTP/1.1 " + status);
    LoopbackServer.write(client, start + "\r\n" + rest);
  }

  /** Asserts that the next frame shows the fixtures' face, and returns its time. */
  static double assertNextFrameShowsFace(FrameSource source) {
    try (Frame frame = source.next()) {
      assertThat(
              ImageFixtures.measureDifference(frame.getImage().mat(), ImageFixtures.createFace()))
          .isLessThan(5);
      return frame.seconds();
    }
  }
}
