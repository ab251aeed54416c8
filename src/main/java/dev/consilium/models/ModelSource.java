package dev.consilium.models;

/** Where the protocols get their models. */
public interface ModelSource {
  ModelTraits traits(ModelRef model);

  LanguageModel open(ModelRef model);
}
