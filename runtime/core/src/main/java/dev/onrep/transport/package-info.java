/** The datagram pipe under a world. Implement it to use another network than QUIC. */
package dev.onrep.transport;
