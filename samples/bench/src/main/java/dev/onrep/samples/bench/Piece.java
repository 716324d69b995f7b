package dev.onrep.samples.bench;

/** An actor that stands for one of a {@link Game}'s units. */
interface Piece {
    void set(PlainUnit from);

    void move(float x, float z, float yaw);

    void hurt(int health);

    PlainUnit toPlain();
}
