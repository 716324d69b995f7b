/** The datagram pipe under a world. Implement it to use another network than QUIC or WebSocket. */
package dev.onrep.transport;
