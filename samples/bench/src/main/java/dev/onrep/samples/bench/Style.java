package dev.onrep.samples.bench;

/** How a workload's units are written as actors. */
enum Style {
    PLAIN("four fields"),
    FINE_FIELDS("four fields, as fine as the built-in transform"),
    TRANSFORM("the built-in transform"),
    FREQUENCY("setNetUpdateFrequency(15)"),
    OVERRIDE("an isNetRelevantFor that calls super"),
    HOOK("an empty preReplication"),
    COMPONENTS("four components"),
    OWNED("each owned by a player"),
    GAME("as in a real game");

    final String words;

    Style(String words) {
        this.words = words;
    }
}
