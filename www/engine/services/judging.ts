import { verdictOn, type Balance, type Settings, type Verdict } from '#engine';

export default class JudgingService {
  /** `training` is packed. */
  constructor(private readonly training: Uint8Array) {}

  verdict(model: Uint8Array, settings: Settings, balance: Balance): Verdict {
    return verdictOn(model, this.training, settings, balance);
  }
}
