import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.security.KeyStore;
import java.security.cert.CertificateFactory;

/** Makes the PEM certificates on standard input the authorities that the JDK which runs this trusts. */
class TrustCertificates {
  public static void main(String[] args) throws Exception {
    KeyStore store = KeyStore.getInstance("JKS");
    store.load(null, null);
    for (var certificate : CertificateFactory.getInstance("X.509").generateCertificates(System.in)) {
      store.setCertificateEntry("authority-" + store.size(), certificate);
    }

    Path cacerts = Path.of(System.getProperty("java.home"), "lib", "security", "cacerts");
    Path draft = cacerts.resolveSibling("cacerts.draft");
    try (OutputStream out = Files.newOutputStream(draft)) {
      store.store(out, "changeit".toCharArray());
    }
    Files.move(draft, cacerts, StandardCopyOption.ATOMIC_MOVE);
  }
}
