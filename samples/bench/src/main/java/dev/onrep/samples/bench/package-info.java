/** Benchmarks beside hand-written sync code on Kryo. */
@NullMarked
package dev.onrep.samples.bench;

import org.jspecify.annotations.NullMarked;
