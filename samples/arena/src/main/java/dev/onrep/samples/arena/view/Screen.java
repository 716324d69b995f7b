package dev.onrep.samples.arena.view;

import com.badlogic.gdx.InputAdapter;

/** What the window shows. It also gets the keys and clicks. */
abstract class Screen extends InputAdapter {
    /** Draws one frame, and returns the screen for the next. */
    abstract Screen frame(GdxCanvas canvas, float seconds);

    void close() {}
}
