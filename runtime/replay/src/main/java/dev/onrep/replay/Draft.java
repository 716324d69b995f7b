package dev.onrep.replay;

import java.util.ArrayList;
import java.util.List;

/** The segment that is being recorded. Only whole frames count as a part of it. */
final class Draft {
    /** What a value takes beyond its bits: in memory its objects, and in a file its names. */
    private static final int VALUE_BYTES = 64;

    final long startNanos;

    private final Output operations = new Output();
    private final Output numbers = new Output();
    private final List<Segment.Value> values = new ArrayList<>();
    private long valueBytes;
    private long selected;
    private long nowNanos;
    private long frameNanos;
    private boolean isInFrame;

    private int wholeOperations;
    private int wholeNumbers;
    private int wholeValues;
    private long stateWeight;

    /** Begins the first frame, which is to be a whole state. */
    Draft(long startNanos, long levelNumber, String level, List<String> placedNames) {
        this.startNanos = startNanos;
        frameNanos = startNanos;
        operations.writeVar(levelNumber);
        operations.writeName(level);
        Format.checkLimit(placedNames.size(), Format.MOST_OBJECTS, "placed actors");
        operations.writeVar(placedNames.size());
        placedNames.forEach(operations::writeName);
        isInFrame = true;
    }

    /** Sets the time of the frames that follow. */
    void setTime(long nanos) {
        nowNanos = nanos;
    }

    /** Writes an operation, and returns where its operands go. */
    Output write(int operation) {
        if (!isInFrame) {
            isInFrame = true;
            operations.writeVar(nowNanos - frameNanos);
            frameNanos = nowNanos;
        }
        operations.writeVar(operation);
        return operations;
    }

    /** Writes an operation on an actor or a component. */
    Output write(long id, int operation) {
        if (id != selected) {
            write(Format.SELECT).writeSigned(id - selected);
            selected = id;
        }
        return write(operation);
    }

    void addNumber(long difference) {
        numbers.writeSigned(difference);
    }

    void addValue(Segment.Value value, long bits) {
        values.add(value);
        valueBytes += VALUE_BYTES + bits / 8;
    }

    void endFrame() {
        if (isInFrame) {
            isInFrame = false;
            operations.writeVar(Format.END_OF_FRAME);
            stateWeight = wholeOperations == 0 ? weight() : stateWeight;
            wholeOperations = operations.length();
            wholeNumbers = numbers.length();
            wholeValues = values.size();
        }
    }

    /** Returns about how many bytes the frames after the whole state take. */
    long weightOfChanges() {
        return weight() - stateWeight;
    }

    private long weight() {
        return operations.length() + (long) numbers.length() + valueBytes;
    }

    Segment toSegment(long endNanos) {
        return new Segment(
                startNanos,
                endNanos,
                operations.first(wholeOperations),
                numbers.first(wholeNumbers),
                List.copyOf(values.subList(0, wholeValues)),
                weight());
    }
}
