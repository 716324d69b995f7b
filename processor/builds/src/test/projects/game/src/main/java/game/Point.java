package game;

final class Point {
    float y;
    float x;
}
