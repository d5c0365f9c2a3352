"""What DVC stages share: params, fingerprints, markers and resumable training folders."""
