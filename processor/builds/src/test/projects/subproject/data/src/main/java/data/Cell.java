package data;

public record Cell(int row, int column) {}
