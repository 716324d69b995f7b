import org.jspecify.annotations.NullMarked;

/** Carries OnRep traffic in encrypted QUIC datagrams. */
@NullMarked
module dev.onrep.quic {
    requires transitive dev.onrep;
    requires static org.jspecify;
    requires io.netty.buffer;
    requires io.netty.codec.classes.quic;
    // Only WebTransportServer needs it.
    requires static io.netty.codec.http3;
    requires io.netty.common;
    requires io.netty.handler;
    requires io.netty.transport;

    exports dev.onrep.quic;
}
