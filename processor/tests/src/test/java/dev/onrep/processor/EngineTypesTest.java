package dev.onrep.processor;

import static dev.onrep.processor.Javac.compileDoor;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EngineTypesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            com.badlogic.gdx.math.Vector2 | float x, float y
            com.badlogic.gdx.math.Vector3 | float x, float y, float z
            com.badlogic.gdx.math.Quaternion | float w, float x, float y, float z
            com.badlogic.gdx.math.Rectangle | float height, float width, float x, float y
            com.badlogic.gdx.graphics.Color | float a, float b, float g, float r
            org.joml.Vector3f | float x, float y, float z
            org.joml.Quaternionf | float w, float x, float y, float z
            """)
    void enginesOwnClassNeedsNoAdapter(String type, String members) throws Exception {
        Outcome outcome = compileDoor("@Replicated final " + type + " thing = new " + type + "();");

        assertThat(outcome.fieldTypes()).containsExactly(type + "(" + members + ")");
    }

    @Test
    void classWithFieldsOutOfReachIsRefused() {
        compileDoor("@Replicated org.joml.Matrix4f thing;")
                .failsWith("thing", "NotPlainData", "its field m00 is not public");
    }
}
