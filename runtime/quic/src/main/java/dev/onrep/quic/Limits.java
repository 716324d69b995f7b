package dev.onrep.quic;

/** Every bound of the transport. The table in {@code docs/transport.md} mirrors this file. */
final class Limits {
    /** Datagrams from one client that wait for the server's next poll. */
    static final int SERVER_INBOX_DATAGRAMS = 128;

    /** Datagrams from the server that wait for a client's next poll. */
    static final int CLIENT_INBOX_DATAGRAMS = 1024;

    /** Datagrams to one peer that wait for a flush, and as many again that wait for the I/O thread. */
    static final int OUTBOX_DATAGRAMS = 256;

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

    /** A backstop for a server that is not polling. The world has its own, lower limit on players. */
    static final int CONNECTIONS = 4096;

    static final int HANDSHAKES = 1024;
    static final int HANDSHAKES_PER_HOST = 256;
    static final long HANDSHAKE_MILLIS = 10_000;
    static final long ADDRESS_TOKEN_MILLIS = 10_000;

    /** The whole of a client's effort to connect, name lookup included. */
    static final long CONNECT_MILLIS = 10_000;

    static final long CONNECT_RETRY_MILLIS = 1_000;

    /** How long a closed peer's last datagrams have to leave before the QUIC connection ends. */
    static final long LINGER_MILLIS = 200;

    /** The longest that one step of closing waits for another thread. */
    static final long SHUTDOWN_MILLIS = 2_000;

    private Limits() {}
}
