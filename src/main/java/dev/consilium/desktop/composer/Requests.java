package dev.consilium.desktop.composer;

import dev.consilium.PanelRequest;
import dev.consilium.desktop.attach.TrayViewModel;
import dev.consilium.desktop.drafts.Draft;
import dev.consilium.desktop.drafts.Drafts;
import dev.consilium.desktop.drafts.RepositoryChoice;
import dev.consilium.desktop.kit.Messages;
import dev.consilium.repository.Change;
import dev.consilium.repository.NoChangeException;
import dev.consilium.run.Material;
import dev.consilium.support.InputException;
import java.util.function.Function;
import java.util.function.Supplier;

/** Turns the draft and the choices under it into what the panel is asked. For the UI thread. */
record Requests(DraftViewModel draft, OptionsViewModel options, TrayViewModel tray) {
  /** What would be asked. A change that was chosen for this draft needs no words. */
  String question() {
    String text = draft.text().get();
    return text.isBlank() && reviewsChange() ? Change.USUAL_QUESTION : text;
  }

  /** The engine's advice is to type a range, which the window has no place for. */
  static <T> Function<PanelRequest, T> inOwnWords(Function<PanelRequest, T> engine) {
    return request -> {
      try {
        return engine.apply(request);
      } catch (NoChangeException e) {
        throw new InputException(Messages.get("change.empty"), e);
      }
    };
  }

  boolean reviewsChange() {
    return !options.quick().get()
        && draft.current().ownRepository().map(RepositoryChoice::range).isPresent();
  }

  /** Reads the choices now, and builds the request later, off the UI thread. */
  Supplier<PanelRequest> of(String text) {
    return of(text, options.chosen());
  }

  Supplier<PanelRequest> of(String text, OptionsViewModel.Chosen chosen) {
    String session = draft.session();
    Draft written = draft.current();
    Material inherited = tray.inherited();
    return () -> {
      PanelRequest request = written.attachTo(chosen.request(text), inherited);
      return session.equals(Drafts.NEW) ? request : request.followUp(session);
    };
  }
}
