package dev.consilium.experts;

import java.util.List;

/** How well a question matches an expert, and the question's own words that did it. */
public record Relevance(String expert, double score, List<String> words) {}
