package dev.consilium.attachments;

import java.util.List;

/** What was read, and a sentence for everything that was left out or changed on the way. */
public record Intake(List<Attachment> attachments, List<String> notes) {}
