package dev.consilium.attachments;

/** A stretch of one line of a PDF, in fractions of its page as it is drawn. Pages count from 1. */
public record Highlight(int page, double x, double y, double width, double height) {}
