package dev.consilium.seats;

import dev.consilium.experts.Expert;
import dev.consilium.models.ModelRef;

/** An expert's place on one panel. Other experts know it only by its letter. */
public record Seat(String letter, Expert expert, ModelRef model) {}
