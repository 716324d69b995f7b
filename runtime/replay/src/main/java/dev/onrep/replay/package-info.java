/**
 * Records matches, and plays them with seeking. Start at {@link dev.onrep.replay.Recorder} and {@link dev.onrep.replay.Replay}.
 *
 * <p>To record, a {@code SegmentWriter} turns a world's changes into a {@code Draft} for each segment, and the {@code Recording} hands
 * those to a {@code Destination}.
 * To play, a {@code SegmentReader} brings a {@code Scene} to a moment, and the {@code Cast} has the world match it. The scene has what the
 * file says, so seeking through it runs no game code, and a value is only fitted to this build's types when it is shown.
 */
package dev.onrep.replay;
