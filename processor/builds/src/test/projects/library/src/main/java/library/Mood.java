package library;

public enum Mood {
    CALM,
    ANGRY
}
