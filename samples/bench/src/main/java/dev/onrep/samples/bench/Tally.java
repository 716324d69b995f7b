package dev.onrep.samples.bench;

import java.util.zip.CRC32C;

/** The count and checksum of all that a server has sent. */
final class Tally {
    private final CRC32C checksum = new CRC32C();
    private long bytes;

    void add(byte[] data, int length) {
        checksum.update(data, 0, length);
        bytes += length;
    }

    long bytes() {
        return bytes;
    }

    long checksum() {
        return checksum.getValue();
    }
}
