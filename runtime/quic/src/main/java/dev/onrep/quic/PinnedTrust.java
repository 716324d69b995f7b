package dev.onrep.quic;

import java.net.Socket;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.X509ExtendedTrustManager;

/** Trusts one server certificate, known by its fingerprint. TLS itself checks that the server holds the key. */
final class PinnedTrust extends X509ExtendedTrustManager {
    private final Fingerprint expected;
    private final Runnable onMismatch;

    /** The handshake loses the exception thrown here, so a mismatch is also told to {@code onMismatch}. */
    PinnedTrust(Fingerprint expected, Runnable onMismatch) {
        this.expected = expected;
        this.onMismatch = onMismatch;
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String authType) throws CertificateException {
        if (chain.length == 0 || !Fingerprint.of(chain[0]).equals(expected)) {
            onMismatch.run();
            throw new CertificateException("The certificate does not have the fingerprint in the invite");
        }
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String authType, SSLEngine engine)
            throws CertificateException {
        checkServerTrusted(chain, authType);
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String authType, Socket socket)
            throws CertificateException {
        checkServerTrusted(chain, authType);
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String authType) throws CertificateException {
        throw new CertificateException("A fingerprint pins a server, never a client");
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String authType, SSLEngine engine)
            throws CertificateException {
        checkClientTrusted(chain, authType);
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String authType, Socket socket)
            throws CertificateException {
        checkClientTrusted(chain, authType);
    }

    @Override
    public X509Certificate[] getAcceptedIssuers() {
        return new X509Certificate[0];
    }
}
