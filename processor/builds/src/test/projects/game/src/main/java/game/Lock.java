package game;

sealed interface Lock {
    record Open() implements Lock {}

    record Code(int digits, String hint) implements Lock {}
}
