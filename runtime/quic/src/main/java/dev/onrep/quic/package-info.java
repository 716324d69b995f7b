/**
 * The transport for real networks: {@link dev.onrep.quic.QuicServer} listens on a UDP port and writes invites, and
 * {@link dev.onrep.quic.QuicClient} follows one. A {@link dev.onrep.quic.ServerIdentity} keeps invites valid across
 * restarts, or holds a certificate from an authority.
 */
@NullMarked
package dev.onrep.quic;

import org.jspecify.annotations.NullMarked;
