package dev.onrep.quic;

import java.net.Socket;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.util.function.Consumer;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.X509ExtendedTrustManager;

/** Lets a {@link Destination} judge the certificates of a handshake. */
final class DestinationTrust extends X509ExtendedTrustManager {
    private final Destination destination;
    private final Consumer<String> onRefusal;

    /** The handshake loses the exception thrown here, so its message is also told to {@code onRefusal}. */
    DestinationTrust(Destination destination, Consumer<String> onRefusal) {
        this.destination = destination;
        this.onRefusal = onRefusal;
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String authType, SSLEngine engine)
            throws CertificateException {
        try {
            if (chain.length == 0) {
                throw new CertificateException("it sent no certificate");
            }
            destination.check(chain, authType, engine);
        } catch (CertificateException e) {
            onRefusal.accept(String.valueOf(e.getMessage()));
            throw e;
        }
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String authType) throws CertificateException {
        throw new CertificateException("A server's name cannot be checked without the engine");
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String authType, Socket socket)
            throws CertificateException {
        checkServerTrusted(chain, authType);
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String authType) throws CertificateException {
        throw new CertificateException("Only servers present certificates");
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
