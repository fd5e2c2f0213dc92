package app.mien.media.video;

import app.mien.error.MienException;
import java.io.IOException;
import java.io.InputStream;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.util.HexFormat;
import java.util.Locale;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509ExtendedTrustManager;

/**
 * Accepts a server's certificate if it has the pinned fingerprint or, without a pin, if Java's
 * trust store validates it for the host name.
 */
public final class CertificateVerifier extends X509ExtendedTrustManager {
  /** Its message is for the user. */
  private static final class RejectedCertificateException extends CertificateException {
    private static final long serialVersionUID = 1L;

    RejectedCertificateException(String message) {
      super(message);
    }
  }

  private final String pinnedFingerprint;

  private CertificateVerifier(String pinnedFingerprint) {
    this.pinnedFingerprint = pinnedFingerprint;
  }

  /** The 64 hexadecimal digits of a SHA-256 fingerprint, given as text or as a PEM or DER file. */
  public static String parseFingerprint(String fingerprintOrFile) {
    String digits = fingerprintOrFile.replaceAll("[:\\s]", "").toLowerCase(Locale.ROOT);
    if (digits.matches("([0-9a-f]{64})?")) {
      return digits;
    }
    try (InputStream in = Files.newInputStream(Path.of(fingerprintOrFile))) {
      return computeFingerprint(CertificateFactory.getInstance("X.509").generateCertificate(in));
    } catch (IOException | CertificateException | InvalidPathException e) {
      throw new MienException(
          "The certificate must be a SHA-256 fingerprint of 64 hexadecimal digits, or a readable PEM or DER file.",
          e);
    }
  }

  /** Performs the handshake on a connected socket. An empty {@code fingerprint} means no pin. */
  static Socket startTls(Socket socket, String host, String fingerprint) throws IOException {
    try {
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(null, new TrustManager[] {new CertificateVerifier(fingerprint)}, null);
      var secured =
          (SSLSocket) context.getSocketFactory().createSocket(socket, host, socket.getPort(), true);
      SSLParameters parameters = secured.getSSLParameters();
      parameters.setEndpointIdentificationAlgorithm("HTTPS");
      secured.setSSLParameters(parameters);
      secured.startHandshake();
      return secured;
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }

  static String describeFailure(SSLException failure) {
    return failure.getCause() instanceof RejectedCertificateException rejection
        ? String.valueOf(rejection.getMessage())
        : "the TLS handshake failed ("
            + failure.getMessage()
            + "). Check that the port is the camera's TLS port.";
  }

  private static String computeFingerprint(Certificate certificate) throws CertificateException {
    try {
      return HexFormat.of()
          .formatHex(MessageDigest.getInstance("SHA-256").digest(certificate.getEncoded()));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  public void checkServerTrusted(X509Certificate[] chain, String authType, Socket socket)
      throws CertificateException {
    String fingerprint = computeFingerprint(chain[0]);
    if (pinnedFingerprint.isEmpty()) {
      try {
        TrustManagerFactory factory = TrustManagerFactory.getInstance("PKIX");
        factory.init((KeyStore) null);
        ((X509ExtendedTrustManager) factory.getTrustManagers()[0])
            .checkServerTrusted(chain, authType, socket);
      } catch (GeneralSecurityException e) {
        throw new RejectedCertificateException(
            "its certificate is not trusted for this host. If the camera's own certificate has this SHA-256 fingerprint, add --certificate "
                + fingerprint
                + " to accept it.");
      }
    } else if (!fingerprint.equals(pinnedFingerprint)) {
      throw new RejectedCertificateException(
          "its certificate is not the one that was given. Its SHA-256 fingerprint is "
              + fingerprint
              + ".");
    }
  }

  // The remaining methods serve servers and SSLEngine, which this class is never used with.

  @Override
  public void checkServerTrusted(X509Certificate[] chain, String authType, SSLEngine engine) {
    throw new UnsupportedOperationException();
  }

  @Override
  public void checkServerTrusted(X509Certificate[] chain, String authType) {
    throw new UnsupportedOperationException();
  }

  @Override
  public void checkClientTrusted(X509Certificate[] chain, String authType, Socket socket) {
    throw new UnsupportedOperationException();
  }

  @Override
  public void checkClientTrusted(X509Certificate[] chain, String authType, SSLEngine engine) {
    throw new UnsupportedOperationException();
  }

  @Override
  public void checkClientTrusted(X509Certificate[] chain, String authType) {
    throw new UnsupportedOperationException();
  }

  @Override
  public X509Certificate[] getAcceptedIssuers() {
    return new X509Certificate[0];
  }
}
