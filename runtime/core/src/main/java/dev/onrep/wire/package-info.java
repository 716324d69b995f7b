/**
 * Only for generated code and the runtime: bits and codecs. Games must not call anything here, and use
 * {@link dev.onrep.codec.NetCodec} instead. Whatever generated code does not call can change in any release.
 *
 * <p>A value's encoded bits are also its snapshot: two values count as equal when they encode alike. So a codec only
 * writes and reads, and change detection, quantization and copies of previous values all follow from that.
 */
package dev.onrep.wire;
