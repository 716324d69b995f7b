package library;

/** An actor that can say what it holds. */
public interface Exhibit {
    String show();
}
