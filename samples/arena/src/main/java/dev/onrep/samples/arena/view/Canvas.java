package dev.onrep.samples.arena.view;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.graphics.GL20;
import com.badlogic.gdx.graphics.OrthographicCamera;
import com.badlogic.gdx.graphics.Texture;
import com.badlogic.gdx.graphics.g2d.BitmapFont;
import com.badlogic.gdx.graphics.g2d.SpriteBatch;
import com.badlogic.gdx.graphics.glutils.ShapeRenderer;
import com.badlogic.gdx.utils.Align;
import com.badlogic.gdx.utils.Disposable;
import dev.onrep.samples.arena.rules.Team;
import java.util.ArrayList;
import java.util.List;

/** Shapes and text on a picture of a fixed size, which the window stretches. */
final class Canvas implements Disposable {
    static final int WIDTH = 1024;
    static final int HEIGHT = 640;
    static final Color NIGHT = Color.valueOf("10131c");
    static final Color PANEL = Color.valueOf("10131cc8");
    static final Color INK = Color.valueOf("e8ecf4");
    static final Color FAINT = Color.valueOf("8e98b0");

    static final Color BLUE = Color.valueOf("4fc3f7");
    static final Color ORANGE = Color.valueOf("ff8a50");
    static final Color RED = Color.valueOf("ef6b63");

    final ShapeRenderer shapes = new ShapeRenderer();
    private final SpriteBatch batch = new SpriteBatch();
    private final BitmapFont font = new BitmapFont();
    private final OrthographicCamera camera = new OrthographicCamera();
    private final List<Runnable> texts = new ArrayList<>();

    Canvas() {
        font.getRegion().getTexture().setFilter(Texture.TextureFilter.Linear, Texture.TextureFilter.Linear);
    }

    static Color colourOf(Team team) {
        return team == Team.BLUE ? BLUE : ORANGE;
    }

    static float mouseX() {
        return (float) Gdx.input.getX() * WIDTH / Math.max(1, Gdx.graphics.getWidth());
    }

    static float mouseY() {
        return HEIGHT - (float) Gdx.input.getY() * HEIGHT / Math.max(1, Gdx.graphics.getHeight());
    }

    /** Draws one layer in pixels, with its text over its shapes. */
    void layer(Runnable drawing) {
        layer(WIDTH / 2f, HEIGHT / 2f, 1, drawing);
    }

    /** Draws one layer around a centre, at so many pixels to the unit. Text is still placed in pixels. */
    void layer(float x, float y, float scale, Runnable drawing) {
        Gdx.gl.glEnable(GL20.GL_BLEND);
        camera.setToOrtho(false, WIDTH / scale, HEIGHT / scale);
        camera.position.set(x, y, 0);
        camera.update();
        shapes.setProjectionMatrix(camera.combined);
        shapes.begin(ShapeRenderer.ShapeType.Filled);
        drawing.run();
        shapes.end();
        batch.getProjectionMatrix().setToOrtho2D(0, 0, WIDTH, HEIGHT);
        batch.begin();
        texts.forEach(Runnable::run);
        batch.end();
        texts.clear();
    }

    void box(Color colour, float x, float y, float width, float height) {
        shapes.setColor(colour);
        shapes.rect(x, y, width, height);
    }

    void disc(Color colour, float opacity, float x, float y, float radius) {
        shapes.setColor(colour.r, colour.g, colour.b, opacity);
        shapes.circle(x, y, radius, 28);
    }

    void bar(Color colour, float share, float x, float y, float width, float height) {
        box(PANEL, x, y, width, height);
        box(colour, x, y, width * share, height);
    }

    /** Writes one line, cut to a width. */
    void text(String line, Color colour, float size, float left, float top, float width, int align) {
        texts.add(() -> {
            font.getData().setScale(size);
            font.setColor(colour);
            font.draw(batch, line, left, top, 0, line.length(), width, align, false, "...");
        });
    }

    void centred(String line, Color colour, float size, float top) {
        text(line, colour, size, 0, top, WIDTH, Align.center);
    }

    void paragraph(String words, Color colour, float top) {
        texts.add(() -> {
            font.getData().setScale(1);
            font.setColor(colour);
            font.draw(batch, words, 112, top, WIDTH - 224, Align.center, true);
        });
    }

    @Override
    public void dispose() {
        shapes.dispose();
        batch.dispose();
        font.dispose();
    }
}
