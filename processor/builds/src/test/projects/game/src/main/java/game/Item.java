package game;

import dev.onrep.annotations.MaxLength;
import dev.onrep.annotations.Range;

record Item(@MaxLength(16) String name, @Range(min = -1, max = 9) int count) {}
