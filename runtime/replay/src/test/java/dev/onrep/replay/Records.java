package dev.onrep.replay;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.zip.CRC32;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;

/** Takes a file apart and puts it together by the format's page alone, so that a test can look inside one or forge one. */
final class Records {
    /** A segment's head is its times and its length, and the rest is inflated. */
    @SuppressWarnings("ArrayRecordComponent")
    record Entry(char kind, byte[] head, byte[] plain) {}

    private Records() {}

    static List<Entry> of(Path file) {
        try {
            ByteBuffer in = ByteBuffer.wrap(Files.readAllBytes(file)).position(12);
            List<Entry> records = new ArrayList<>();
            while (in.hasRemaining()) {
                char kind = (char) in.get();
                byte[] body = new byte[in.getInt()];
                in.position(in.position() + 8).get(body);
                records.add(
                        kind == 'S'
                                ? new Entry(
                                        kind,
                                        Arrays.copyOf(body, 20),
                                        new InflaterInputStream(
                                                        new ByteArrayInputStream(body, 20, body.length),
                                                        new Inflater(true))
                                                .readAllBytes())
                                : new Entry(kind, new byte[0], body));
            }
            return records;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static void write(Path file, List<Entry> records) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        out.writeBytes("ONREPLAY\0\0\0\1".getBytes(US_ASCII));
        for (Entry record : records) {
            ByteArrayOutputStream body = new ByteArrayOutputStream();
            body.writeBytes(record.head);
            Deflater deflater = new Deflater(1, true);
            try (var stream = record.kind == 'S' ? new DeflaterOutputStream(body, deflater) : body) {
                stream.write(record.plain);
            }
            deflater.end();
            out.writeBytes(header(record.kind, body.size(), checksum(body.toByteArray())));
            body.writeTo(out);
        }
        Files.write(file, out.toByteArray());
    }

    static byte[] header(char kind, int length, int checksum) {
        ByteBuffer header =
                ByteBuffer.allocate(13).put((byte) kind).putInt(length).putInt(checksum);
        return header.putInt(checksum(Arrays.copyOf(header.array(), 9))).array();
    }

    private static int checksum(byte[] bytes) {
        CRC32 crc = new CRC32();
        crc.update(bytes);
        return (int) crc.getValue();
    }
}
