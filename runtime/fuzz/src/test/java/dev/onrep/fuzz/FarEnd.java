package dev.onrep.fuzz;

/** Stands at the other end of a world's connection. */
interface FarEnd {
    /** Takes data or a payload for the world's next tick. */
    void send(Step step);

    /** Lets time pass, and delivers what is still held. */
    void flush(float seconds);
}
