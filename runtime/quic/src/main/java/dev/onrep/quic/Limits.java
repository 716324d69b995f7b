package dev.onrep.quic;

/** The bounds that are QUIC's own. The table in {@code docs/reference/transport.md} mirrors this file. */
final class Limits {

    /** Packets that wait for room in the operating system's send buffer. */
    static final int SOCKET_BACKLOG_PACKETS = 2048;

    /** Packets that one of a server's I/O threads has read, and that wait for another. */
    static final int HANDED_OVER_PACKETS = 4096;

    static final int IO_THREADS = 64;

    /** How long a busy server lets packets gather before it reads them: close to a poll, and at other times. */
    static final long SHORT_REST_MILLIS = 2;

    static final long LONG_REST_MILLIS = 30;

    /** How long a QUIC ack waits for a datagram to ride with, and how much of a peer's data may go without one. */
    static final long ACK_DELAY_MILLIS = 500;

    static final int UNACKNOWLEDGED_BYTES = 8192;

    static final long ADDRESS_TOKEN_MILLIS = 10_000;

    static final long CONNECT_RETRY_MILLIS = 1_000;

    /** How long a closed peer's last datagrams have to leave before the QUIC connection ends. */
    static final long LINGER_MILLIS = 200;

    private Limits() {}
}
