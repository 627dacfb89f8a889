groups:
  - name: shelfcast
    rules:
      - alert: GatewayDown
        expr: up{job="shelfcast"} == 0
        for: 2m
        labels: {severity: page}
        annotations:
          summary: "Prometheus cannot reach the gateway."
          action: "Start `shelfcast serve` again; the last lines of its log say why it ended."
      - alert: ServerDown
        expr: shelfcast_server_up == 0
        for: 2m
        labels: {severity: page}
        annotations:
          summary: "The gateway cannot reach PostgreSQL or Triton."
          action: "Read postgres.log or triton.log in the home, or that server's own log, and check for a full disk."
      - alert: NoForecasts
        expr: shelfcast_forecasts_ready == 0
        for: 10m
        labels: {severity: page}
        annotations:
          summary: "There are no forecasts."
          action: "Call GetStatus: its `problem` names the cause."
      - alert: CallsFailing
        expr: sum(rate(shelfcast_calls_total{code=~"INTERNAL|UNAVAILABLE|DEADLINE_EXCEEDED"}[5m])) / sum(rate(shelfcast_calls_total[5m])) > 0.05
        for: 5m
        labels: {severity: page}
        annotations:
          summary: "Over 5% of calls fail."
          action: "Search the log for the failed calls' `code`, and follow their `request_id`."
      - alert: Overloaded
        expr: sum(rate(shelfcast_calls_total{code="RESOURCE_EXHAUSTED"}[5m])) > 1
        for: 10m
        labels: {severity: ticket}
        annotations:
          summary: "Calls are refused because there are too many."
          action: "Have callers ask for many series in one call, or add a gateway on the same database."
      - alert: SlowPredictions
        expr: histogram_quantile(0.99, sum by (le) (rate(shelfcast_call_seconds_bucket{method="PredictStock"}[5m]))) > 1
        for: 15m
        labels: {severity: ticket}
        annotations:
          summary: "One prediction in a hundred takes over a second."
          action: "Look for horizons over 28 periods, which are computed on each call, and for a machine short of CPU."
      - alert: SyncFailing
        expr: shelfcast_sync_failing == 1
        for: 15m
        labels: {severity: ticket}
        annotations:
          summary: "The ERP cannot be read."
          action: "Run `shelfcast doctor` with the service's settings."
      - alert: DataIsOld
        expr: shelfcast_data_age_seconds > 36 * 3600
        for: 5m
        labels: {severity: page}
        annotations:
          summary: "No sales or stock have come for 36 hours."
          action: "Restart whatever pushes or exports them, or run `shelfcast doctor` for an ERP."
      - alert: DraftsWaiting
        expr: shelfcast_drafts_waiting > 0 or shelfcast_drafts_faulty > 0
        for: 25m
        labels: {severity: ticket}
        annotations:
          summary: "Drafts have not reached the ERP as they were meant."
          action: "Run `shelfcast doctor`. ListPurchaseOrders gives each draft's problem."
      - alert: ModelIsOld
        expr: max(shelfcast_model_age_seconds) > 30 * 86400
        for: 5m
        labels: {severity: ticket}
        annotations:
          summary: "The model is over 30 days old."
          action: "See in `shelfcast model list` whether newer ones lost their trials, and in the log whether training fails."
      - alert: ForecastsBiased
        expr: abs(shelfcast_forecast_bias) > 0.2
        for: 20m
        labels: {severity: ticket}
        annotations:
          summary: "Last week's forecasts were off by over 20% in all."
          action: "Look for missing or doubled sales, and for promotions and closures that were not entered. Then `shelfcast model train`."
      - alert: ForecastsOverconfident
        expr: shelfcast_forecast_coverage < 0.75
        for: 20m
        labels: {severity: ticket}
        annotations:
          summary: "Under 75% of last week's sales fell in the 90% interval."
          action: "Buffers are too thin. Run `shelfcast model train`, and raise `service_level` on items that must not run out."
      - alert: CameraGap
        expr: shelfcast_camera_gaps > 0
        for: 25m
        labels: {severity: ticket}
        annotations:
          summary: "A camera has sent no usable frame for two days."
          action: "shelfcast_camera_gap_seconds tells which. Check its lens, its light and its `shelfcast watch`."
