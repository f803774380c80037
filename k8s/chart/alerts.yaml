groups:
  - name: sluice
    rules:
      - alert: SluiceAtMax
        expr: sluice_size_current >= sluice_size_max and sluice_size_wanted > sluice_size_max and sluice_observing == 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.kind }} {{ $labels.namespace }}/{{ $labels.name }} needs more than its maxReplicaCount."
      - alert: SluiceSizeMismatch
        expr: sluice_size_desired != sluice_size_current and changes(sluice_size_current[15m]) == 0 and sluice_observing == 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.kind }} {{ $labels.namespace }}/{{ $labels.name }} has not reached the size that Sluice chose."
      - alert: SluiceResourceNotReady
        expr: sluice_ready == 0
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.kind }} {{ $labels.namespace }}/{{ $labels.name }} is not Ready. kubectl describe says why."
      - alert: SluiceTriggerFailing
        expr: sluice_trigger_failing == 1
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "Trigger {{ $labels.scaler }} of {{ $labels.namespace }}/{{ $labels.scaledObject }} keeps failing."
      - alert: SluiceInFallback
        expr: sluice_fallback == 1
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.kind }} {{ $labels.namespace }}/{{ $labels.name }} runs on its fallback count."
      - alert: SluiceJobsStuck
        expr: sluice_jobs{state="stuck"} > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "ScaledJob {{ $labels.namespace }}/{{ $labels.name }} has Jobs that cannot start."
      - alert: SluiceNoLeader
        expr: max by (job) (sluice_leader) == 0 or absent(sluice_leader)
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: No Sluice replica is scaling.
      - alert: SluiceCyclesLate
        expr: histogram_quantile(0.99, sum by (job, le) (rate(sluice_cycle_lag_seconds_bucket[5m]))) > 1
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: Sluice starts cycles more than a second late. Give it more CPU, or shard it.
      - alert: SluiceHistoryLost
        expr: sluice_history_up == 0 or increase(sluice_history_dropped_total[10m]) > 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: Sluice cannot store its history. Scaling goes on.
