package dev.onrep.quic;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.ByteArrayOutputStream;
import java.math.BigInteger;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.HexFormat;
import java.util.Locale;

/** The few ASN.1 DER values that a bare certificate is made of. The JDK parses certificates but cannot write one. */
final class Der {
    private Der() {}

    static byte[] sequence(byte[]... elements) {
        return value(0x30, elements);
    }

    static byte[] integer(BigInteger number) {
        return value(0x02, number.toByteArray());
    }

    static byte[] bitString(byte[] bytes) {
        byte[] unusedBits = {0};
        return value(0x03, unusedBits, bytes);
    }

    static byte[] objectIdentifier(String encodedHex) {
        return value(0x06, HexFormat.of().parseHex(encodedHex));
    }

    static byte[] octetString(byte[] bytes) {
        return value(0x04, bytes);
    }

    static byte[] tagged(int number, byte[] element) {
        return value(0xa0 | number, element);
    }

    /** Years before 2050 have two digits (RFC 5280, 4.1.2.5). */
    static byte[] time(Instant time) {
        ZonedDateTime utc = time.atZone(ZoneOffset.UTC);
        boolean isShort = utc.getYear() < 2050;
        String text = DateTimeFormatter.ofPattern((isShort ? "uu" : "uuuu") + "MMddHHmmss'Z'", Locale.ROOT)
                .format(utc);
        return value(isShort ? 0x17 : 0x18, text.getBytes(US_ASCII));
    }

    private static byte[] value(int tag, byte[]... parts) {
        int length = 0;
        for (byte[] part : parts) {
            length += part.length;
        }
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        out.write(tag);
        if (length < 0x80) {
            out.write(length);
        } else {
            int lengthBytes = Integer.BYTES - Integer.numberOfLeadingZeros(length) / Byte.SIZE;
            out.write(0x80 | lengthBytes);
            for (int i = lengthBytes - 1; i >= 0; i--) {
                out.write(length >>> (i * Byte.SIZE));
            }
        }
        for (byte[] part : parts) {
            out.writeBytes(part);
        }
        return out.toByteArray();
    }
}
