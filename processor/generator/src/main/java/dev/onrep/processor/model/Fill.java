package dev.onrep.processor.model;

/** Two fields of a container with spare capacity: its array, and the count of the slots at the front that are in use. */
public record Fill(String array, String count) {}
