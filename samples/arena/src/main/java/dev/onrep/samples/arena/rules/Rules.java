package dev.onrep.samples.arena.rules;

/** What a host chooses. A server's world needs it as a service. */
public record Rules(int bots, int roundSeconds, boolean endsWhenEmpty) {}
