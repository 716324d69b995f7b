package dev.onrep.quic;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.handler.codec.quic.Quic;
import io.netty.handler.codec.quic.QuicTokenHandler;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import javax.crypto.KeyGenerator;
import javax.crypto.Mac;

/**
 * Makes a client prove that it receives at its address before the server keeps any state for it.
 *
 * <p>A token is its expiry, an HMAC, and the client's original connection id. The HMAC covers the other two and the
 * address. Any thread may call it.
 */
final class AddressTokens implements QuicTokenHandler {
    private static final String ALGORITHM = "HmacSHA256";
    private static final int MAC_BYTES = 32;
    private static final int ID_OFFSET = Long.BYTES + MAC_BYTES;
    static final int INVALID = -1;

    private final LongSupplier clockNanos;
    private final long startNanos;
    private final Mac mac;

    AddressTokens(LongSupplier clockNanos) {
        this.clockNanos = clockNanos;
        this.startNanos = clockNanos.getAsLong();
        try {
            mac = Mac.getInstance(ALGORITHM);
            mac.init(KeyGenerator.getInstance(ALGORITHM).generateKey());
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("Every Java platform is required to have " + ALGORITHM, e);
        }
    }

    @Override
    public boolean writeToken(ByteBuf out, ByteBuf connectionId, InetSocketAddress address) {
        long expiryMillis = nowMillis() + Limits.ADDRESS_TOKEN_MILLIS;
        byte[] id = ByteBufUtil.getBytes(connectionId);
        out.writeLong(expiryMillis).writeBytes(sign(expiryMillis, address, id)).writeBytes(id);
        return true;
    }

    @Override
    public int validateToken(ByteBuf token, InetSocketAddress address) {
        int length = token.readableBytes();
        if (length < ID_OFFSET || length > maxTokenLength()) {
            return INVALID;
        }
        int start = token.readerIndex();
        long expiryMillis = token.getLong(start);
        byte[] claimed = ByteBufUtil.getBytes(token, start + Long.BYTES, MAC_BYTES);
        byte[] id = ByteBufUtil.getBytes(token, start + ID_OFFSET, length - ID_OFFSET);
        boolean valid = MessageDigest.isEqual(claimed, sign(expiryMillis, address, id)) && nowMillis() <= expiryMillis;
        return valid ? ID_OFFSET : INVALID;
    }

    @Override
    public int maxTokenLength() {
        return ID_OFFSET + Quic.MAX_CONN_ID_LEN;
    }

    private long nowMillis() {
        return TimeUnit.NANOSECONDS.toMillis(clockNanos.getAsLong() - startNanos);
    }

    private synchronized byte[] sign(long expiryMillis, InetSocketAddress address, byte[] id) {
        byte[] host = address.getAddress().getAddress();
        // The host's length keeps an IPv4 address and an id from passing as an IPv6 address.
        mac.update(ByteBuffer.allocate(Long.BYTES + 2 * Integer.BYTES)
                .putLong(expiryMillis)
                .putInt(address.getPort())
                .putInt(host.length)
                .array());
        mac.update(host);
        return mac.doFinal(id);
    }
}
