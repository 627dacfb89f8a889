# For each alert: series that make it fire within 30 minutes, and series that do not.
GatewayDown:
  fires:
    up{job="shelfcast"}: '0x30'
  silent:
    up{job="shelfcast"}: '1x30'
  labels: {job: shelfcast}
ServerDown:
  fires:
    shelfcast_server_up{server="postgres"}: '0x30'
  silent:
    shelfcast_server_up{server="postgres"}: '1x30'
  labels: {server: postgres}
NoForecasts:
  fires:
    shelfcast_forecasts_ready: '0x30'
  silent:
    shelfcast_forecasts_ready: '1x25 0x5'
CallsFailing:
  fires:
    shelfcast_calls_total{code="INTERNAL"}: '0+10x30'
    shelfcast_calls_total{code="OK"}: '0+90x30'
  silent:
    shelfcast_calls_total{code="INVALID_ARGUMENT"}: '0+10x30'
    shelfcast_calls_total{code="OK"}: '0+90x30'
Overloaded:
  fires:
    shelfcast_calls_total{code="RESOURCE_EXHAUSTED"}: '0+600x30'
  silent:
    shelfcast_calls_total{code="RESOURCE_EXHAUSTED"}: '0+1x30'
SlowPredictions:
  fires:
    shelfcast_call_seconds_bucket{method="PredictStock",le="1"}: '0+50x30'
    shelfcast_call_seconds_bucket{method="PredictStock",le="10"}: '0+100x30'
    shelfcast_call_seconds_bucket{method="PredictStock",le="+Inf"}: '0+100x30'
  silent:
    shelfcast_call_seconds_bucket{method="PredictStock",le="1"}: '0+100x30'
    shelfcast_call_seconds_bucket{method="PredictStock",le="+Inf"}: '0+100x30'
SyncFailing:
  fires:
    shelfcast_sync_failing: '1x30'
  silent:
    shelfcast_sync_failing: '0x30'
DataIsOld:
  fires:
    shelfcast_data_age_seconds: '140000x30'
  silent:
    shelfcast_data_age_seconds: '90000x30'
DraftsWaiting:
  fires:
    shelfcast_drafts_waiting: '3x30'
  silent:
    shelfcast_drafts_waiting: '3x5 0x25'
ModelIsOld:
  fires:
    shelfcast_model_age_seconds: '3000000x30'
  silent:
    shelfcast_model_age_seconds: '600000x30'
ForecastsBiased:
  fires:
    shelfcast_forecast_bias: '-0.3x30'
  silent:
    shelfcast_forecast_bias: '0.05x30'
ForecastsOverconfident:
  fires:
    shelfcast_forecast_coverage: '0.6x30'
  silent:
    shelfcast_forecast_coverage: '0.88x30'
CameraGap:
  fires:
    shelfcast_camera_gaps: '1x30'
  silent:
    shelfcast_camera_gaps: '0x30'
