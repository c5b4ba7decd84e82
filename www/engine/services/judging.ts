import { verdictOn, type Balance, type Settings, type Verdict } from '#engine';

export default class JudgingService {
  /** `training` is packed, and so are the fantasies. */
  constructor(private readonly training: Uint8Array) {}

  verdict(model: Uint8Array, settings: Settings, balance: Balance, fantasies: Uint8Array): Verdict {
    return verdictOn(model, this.training, settings, balance, fantasies);
  }
}
