/**
 * The transport for networks that block UDP: {@link dev.onrep.websocket.WebSocketServer} listens on a TCP port, and {@link
 * dev.onrep.websocket.WebSocketClient} connects to it.
 */
@NullMarked
package dev.onrep.websocket;

import org.jspecify.annotations.NullMarked;
