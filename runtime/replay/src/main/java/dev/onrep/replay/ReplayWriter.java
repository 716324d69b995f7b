package dev.onrep.replay;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.onrep.replay.Destination.StoredMark;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.CRC32;
import java.util.zip.Deflater;

/** Writes a file's records. What the file held before stays until there is a first segment to put in its place. */
final class ReplayWriter implements Closeable {
    private final Path path;
    private final FileChannel channel;
    private final boolean isNew;
    private final boolean isRegular;
    private int segments;

    /** Opens the file at once, so that a path that cannot be written fails while the world is built. */
    ReplayWriter(Path path) throws IOException {
        this.path = path;
        Path folder = path.toAbsolutePath().getParent();
        // Creating fails for a link to a folder.
        if (folder != null && !Files.isDirectory(folder)) {
            Files.createDirectories(folder);
        }
        isNew = Files.notExists(path, LinkOption.NOFOLLOW_LINKS);
        channel = FileChannel.open(path, CREATE, WRITE);
        isRegular = Files.isRegularFile(path);
        if (isRegular && !lock()) {
            channel.close();
            throw new IOException("Another recorder is writing to it");
        }
    }

    /** The lock is on a byte beyond any file, because on Windows a lock keeps readers out too. */
    private boolean lock() {
        try {
            return channel.tryLock(Long.MAX_VALUE - 1, 1, false) != null;
        } catch (OverlappingFileLockException e) {
            return false;
        } catch (IOException e) {
            // Some file systems have no locks, which is no reason not to record.
            return true;
        }
    }

    /** A writer that is behind, as with a game that runs far faster than real time, compresses less. */
    void write(Segment segment, List<StoredClass> classes, List<StoredMark> marks, boolean isBehind)
            throws IOException {
        Format.checkLimit(segments + 1L, Format.MOST_SEGMENTS, "segments");
        Output out = new Output();
        if (segments == 0) {
            out.append(Format.MAGIC.getBytes(US_ASCII), Format.MAGIC.length());
            out.writeFixed(Format.VERSION, Integer.BYTES);
        }
        if (!classes.isEmpty()) {
            Output body = new Output();
            classes.forEach(type -> type.write(body));
            appendRecord(out, Format.CLASSES, body);
        }
        if (!marks.isEmpty()) {
            Output body = new Output();
            for (StoredMark mark : marks) {
                body.writeVar(mark.nanos());
                body.writeName(mark.name());
            }
            appendRecord(out, Format.MARKS, body);
        }
        appendRecord(
                out, Format.SEGMENT, compress(segment, isBehind ? Deflater.BEST_SPEED : Deflater.DEFAULT_COMPRESSION));
        if (segments++ == 0 && isRegular) {
            channel.truncate(0);
        }
        write(out);
    }

    void writeEnd() throws IOException {
        if (segments > 0) {
            Output out = new Output();
            appendRecord(out, Format.END, new Output());
            write(out);
            force();
        }
    }

    void force() throws IOException {
        if (isRegular) {
            channel.force(false);
        }
    }

    @Override
    public void close() throws IOException {
        channel.close();
        if (isNew && segments == 0) {
            Files.deleteIfExists(path);
        }
    }

    private void write(Output out) throws IOException {
        for (ByteBuffer bytes = ByteBuffer.wrap(out.toArray()); bytes.hasRemaining(); ) {
            channel.write(bytes);
        }
    }

    private static Output compress(Segment segment, int level) {
        byte[] contents = segment.toBytes();
        Output body = new Output();
        body.writeFixed(segment.startNanos(), Long.BYTES);
        body.writeFixed(segment.endNanos(), Long.BYTES);
        body.writeFixed(contents.length, Integer.BYTES);
        Deflater deflater = new Deflater(level, true);
        try {
            deflater.setInput(contents);
            deflater.finish();
            for (byte[] chunk = new byte[1 << 14]; !deflater.finished(); ) {
                body.append(chunk, deflater.deflate(chunk));
            }
        } finally {
            deflater.end();
        }
        Format.checkLimit(body.length(), Format.MOST_SEGMENT_BYTES, "bytes in a segment");
        return body;
    }

    private static void appendRecord(Output out, int kind, Output body) {
        Output header = new Output();
        header.writeByte(kind);
        header.writeFixed(body.length(), Integer.BYTES);
        header.writeFixed(checksum(body.toArray()), Integer.BYTES);
        header.writeFixed(checksum(header.toArray()), Integer.BYTES);
        out.append(header);
        out.append(body);
    }

    static long checksum(byte[] bytes) {
        CRC32 crc = new CRC32();
        crc.update(bytes);
        return crc.getValue();
    }
}
