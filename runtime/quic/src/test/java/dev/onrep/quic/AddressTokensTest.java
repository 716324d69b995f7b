package dev.onrep.quic;

import static org.assertj.core.api.Assertions.assertThat;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.net.InetSocketAddress;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class AddressTokensTest {
    private static final InetSocketAddress CLIENT = new InetSocketAddress(Loopback.ADDRESS, 5000);
    private static final byte[] ID = {1, 2, 3, 4, 5, 6, 7, 8};

    private long nowNanos;
    private final AddressTokens tokens = new AddressTokens(() -> nowNanos);
    private final ByteBuf token = issue();

    @Test
    void tokenGivesBackTheOriginalId() {
        assertThat(token.skipBytes(tokens.validateToken(token, CLIENT))).isEqualTo(Unpooled.wrappedBuffer(ID));
    }

    @Test
    void tokenExpires() {
        nowNanos = TimeUnit.MILLISECONDS.toNanos(Limits.ADDRESS_TOKEN_MILLIS);
        assertThat(tokens.validateToken(token, CLIENT)).isPositive();
        nowNanos += 1_000_000;
        assertThat(tokens.validateToken(token, CLIENT)).isNegative();
    }

    @Test
    void tokenIsBoundToOneAddressAndServer() {
        assertThat(tokens.validateToken(token, new InetSocketAddress(Loopback.ADDRESS, 5001)))
                .isNegative();
        assertThat(tokens.validateToken(token, new InetSocketAddress("203.0.113.7", 5000)))
                .isNegative();
        assertThat(new AddressTokens(() -> 0).validateToken(token, CLIENT)).isNegative();
    }

    @Test
    void alteredOrShortenedTokenIsRefused() {
        for (int i = 0; i < token.readableBytes(); i++) {
            assertThat(tokens.validateToken(token.copy().setByte(i, token.getByte(i) ^ 1), CLIENT))
                    .isNegative();
            assertThat(tokens.validateToken(token.slice(0, i), CLIENT)).isNegative();
        }
    }

    private ByteBuf issue() {
        ByteBuf out = Unpooled.buffer();
        tokens.writeToken(out, Unpooled.wrappedBuffer(ID), CLIENT);
        return out;
    }
}
