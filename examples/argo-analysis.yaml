# For Argo Rollouts 1.8 or later. It has not been run on a cluster.
# Use it as an `analysis` step: a background analysis holds no step back.
# Do not use `count`: Argo takes a count that is reached for success, even on `undecided`.
# QA still promotes the canary in fabeval.
apiVersion: argoproj.io/v1alpha1
kind: AnalysisTemplate
metadata: {name: fabeval}
spec:
  args:
    - name: version
    - name: token
      valueFrom: {secretKeyRef: {name: fabeval, key: token}}
  metrics:
    - name: fabeval
      interval: 5m
      inconclusiveLimit: 288
      consecutiveSuccessLimit: 1
      successCondition: result == "pass"
      failureCondition: result == "fail"
      provider:
        web:
          url: "https://fabeval.example.com/api/agents/helper/verdict?version={{ args.version }}"
          headers: [{key: Authorization, value: "Token {{ args.token }}"}]
          jsonPath: "{$.verdict}"
