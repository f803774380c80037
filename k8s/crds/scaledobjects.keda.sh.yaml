---
# Generated from dev.sluice.resource.ScaledObject. Do not edit.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: scaledobjects.keda.sh
spec:
  group: keda.sh
  names:
    kind: ScaledObject
    plural: scaledobjects
    shortNames:
    - so
    singular: scaledobject
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .status.scaleTargetKind
      name: ScaleTargetKind
      priority: 0
      type: string
    - jsonPath: .spec.scaleTargetRef.name
      name: ScaleTargetName
      priority: 0
      type: string
    - jsonPath: .spec.minReplicaCount
      name: Min
      priority: 0
      type: integer
    - jsonPath: .spec.maxReplicaCount
      name: Max
      priority: 0
      type: integer
    - jsonPath: .status.conditions[?(@.type=="Ready")].status
      name: Ready
      priority: 0
      type: string
    - jsonPath: .status.conditions[?(@.type=="Active")].status
      name: Active
      priority: 0
      type: string
    - jsonPath: .status.conditions[?(@.type=="Fallback")].status
      name: Fallback
      priority: 0
      type: string
    - jsonPath: .status.conditions[?(@.type=="Paused")].status
      name: Paused
      priority: 0
      type: string
    - jsonPath: .status.triggersTypes
      name: Triggers
      priority: 0
      type: string
    - jsonPath: .status.authenticationsTypes
      name: Authentications
      priority: 0
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: Age
      priority: 0
      type: date
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: Scales a workload that has a scale subresource, from and to zero, by what its triggers read.
        properties:
          spec:
            description: What the author wants.
            properties:
              advanced:
                description: Rates, windows, formulas and what happens on deletion.
                properties:
                  horizontalPodAutoscalerConfig:
                    description: Rates, windows and tolerances, written as for an HPA. Sluice applies them itself.
                    properties:
                      behavior:
                        description: How fast the size may change.
                        properties:
                          scaleDown:
                            description: 'Default: a window of 300 seconds, and no limit on the rate.'
                            properties:
                              policies:
                                description: Limits on the rate of change. They replace the default ones.
                                items:
                                  properties:
                                    periodSeconds:
                                      description: The length of the period.
                                      format: int32
                                      maximum: 1800
                                      minimum: 1
                                      type: integer
                                    type:
                                      description: The unit of value.
                                      enum:
                                      - Pods
                                      - Percent
                                      type: string
                                    value:
                                      description: The largest change in one period.
                                      format: int32
                                      minimum: 1
                                      type: integer
                                  required:
                                  - periodSeconds
                                  - type
                                  - value
                                  type: object
                                type: array
                              selectPolicy:
                                description: Follow the policy that allows the most (default) or the least, or never move
                                  this way.
                                enum:
                                - Max
                                - Min
                                - Disabled
                                type: string
                              stabilizationWindowSeconds:
                                description: Seconds for which the triggers must have asked for a change before it is made.
                                format: int32
                                maximum: 3600
                                minimum: 0
                                type: integer
                              tolerance:
                                anyOf:
                                - type: integer
                                - type: string
                                description: How far a reading may be from its target without a change, as a quoted fraction.
                                  Default 0.1.
                                x-kubernetes-int-or-string: true
                            type: object
                          scaleUp:
                            description: 'Default: no window, and 4 replicas or 100 percent in 15 seconds, whichever is more.'
                            properties:
                              policies:
                                description: Limits on the rate of change. They replace the default ones.
                                items:
                                  properties:
                                    periodSeconds:
                                      description: The length of the period.
                                      format: int32
                                      maximum: 1800
                                      minimum: 1
                                      type: integer
                                    type:
                                      description: The unit of value.
                                      enum:
                                      - Pods
                                      - Percent
                                      type: string
                                    value:
                                      description: The largest change in one period.
                                      format: int32
                                      minimum: 1
                                      type: integer
                                  required:
                                  - periodSeconds
                                  - type
                                  - value
                                  type: object
                                type: array
                              selectPolicy:
                                description: Follow the policy that allows the most (default) or the least, or never move
                                  this way.
                                enum:
                                - Max
                                - Min
                                - Disabled
                                type: string
                              stabilizationWindowSeconds:
                                description: Seconds for which the triggers must have asked for a change before it is made.
                                format: int32
                                maximum: 3600
                                minimum: 0
                                type: integer
                              tolerance:
                                anyOf:
                                - type: integer
                                - type: string
                                description: How far a reading may be from its target without a change, as a quoted fraction.
                                  Default 0.1.
                                x-kubernetes-int-or-string: true
                            type: object
                        type: object
                      name:
                        description: The name of the HPA to take over. Sluice creates none.
                        type: string
                    type: object
                  restoreToOriginalReplicaCount:
                    description: On deletion, give the workload back the size it had before it was first scaled.
                    type: boolean
                  scalingModifiers:
                    description: Combines the named triggers into one figure.
                    properties:
                      activationTarget:
                        description: The resource is active while the result is above this. Default 0.
                        type: string
                      formula:
                        description: An expression over trigger names, such as (orders + refunds) / 2.
                        type: string
                      metricType:
                        description: How the result is compared with the target. Default AverageValue.
                        enum:
                        - AverageValue
                        - Value
                        type: string
                      target:
                        description: 'The target for the formula''s result: a quoted number above 0.'
                        type: string
                    type: object
                    x-kubernetes-validations:
                    - message: formula and target must be set together
                      rule: (has(self.formula) && self.formula != '') == (has(self.target) && self.target != '')
                type: object
              cooldownPeriod:
                description: Seconds without activity before going to zero or to idleReplicaCount. Default 300.
                format: int32
                minimum: 0
                type: integer
              fallback:
                description: What a trigger asks for while it keeps failing. Without it, the size is held.
                properties:
                  behavior:
                    default: static
                    description: Ask for replicas, the current size, the higher or the lower of the two, or let the formula
                      see nil.
                    enum:
                    - static
                    - currentReplicas
                    - currentReplicasIfHigher
                    - currentReplicasIfLower
                    - scalingModifiers
                    type: string
                  failureThreshold:
                    description: Fallback starts when more reads than this have failed in a row.
                    format: int32
                    minimum: 0
                    type: integer
                  replicas:
                    description: The replicas to ask for.
                    format: int32
                    minimum: 0
                    type: integer
                required:
                - failureThreshold
                - replicas
                type: object
              idleReplicaCount:
                description: The size while no trigger is active. It must be below minReplicaCount.
                format: int32
                minimum: 0
                type: integer
              initialCooldownPeriod:
                description: Seconds after creation in which a resource that was never active is not scaled to zero. Default
                  0.
                format: int32
                minimum: 0
                type: integer
              maxReplicaCount:
                description: The most replicas. Default 100.
                format: int32
                minimum: 1
                type: integer
              minReplicaCount:
                description: The fewest replicas. Default 0.
                format: int32
                minimum: 0
                type: integer
              pollingInterval:
                description: Seconds between reads. Default 5 for queues and 30 otherwise; at most 15 while there are replicas.
                format: int32
                minimum: 1
                type: integer
              scaleTargetRef:
                description: The workload to scale, in the same namespace.
                properties:
                  apiVersion:
                    description: Default apps/v1.
                    type: string
                  envSourceContainerName:
                    description: The container whose environment FromEnv parameters read. Default the first.
                    type: string
                  kind:
                    description: Any kind with a scale subresource. Default Deployment.
                    type: string
                  name:
                    description: The workload's name.
                    minLength: 1
                    type: string
                required:
                - name
                type: object
              triggers:
                description: What to read. The trigger that asks for the most replicas wins.
                items:
                  properties:
                    authenticationRef:
                      description: Where the credentials come from.
                      properties:
                        kind:
                          description: Default TriggerAuthentication.
                          enum:
                          - TriggerAuthentication
                          - ClusterTriggerAuthentication
                          type: string
                        name:
                          description: The name of the authentication resource.
                          type: string
                      required:
                      - name
                      type: object
                    metadata:
                      additionalProperties:
                        type: string
                      description: The parameters of this type. All values are strings, so quote numbers.
                      type: object
                    metricType:
                      description: AverageValue (default) if the reading is a total, Value if it is already an average or
                        a ratio, or Utilization for cpu and memory.
                      type: string
                    name:
                      description: A name that is unique in this resource, for formulas and explanations.
                      type: string
                    type:
                      description: The kind of source, such as aws-sqs-queue, prometheus or cron.
                      minLength: 1
                      type: string
                    useCachedMetrics:
                      description: Read only every pollingInterval, even when that is longer than 15 seconds.
                      type: boolean
                  required:
                  - metadata
                  - type
                  type: object
                  x-kubernetes-validations:
                  - message: useCachedMetrics cannot be set on a cpu, memory or cron trigger
                    rule: '!has(self.useCachedMetrics) || !self.useCachedMetrics || !(self.type in [''cpu'', ''memory'', ''cron''])'
                minItems: 1
                type: array
            required:
            - scaleTargetRef
            - triggers
            type: object
            x-kubernetes-validations:
            - message: minReplicaCount cannot be above maxReplicaCount, which is 100 unless set
              rule: '!has(self.minReplicaCount) || self.minReplicaCount <= (has(self.maxReplicaCount) ? self.maxReplicaCount
                : 100)'
            - message: idleReplicaCount must be below minReplicaCount
              rule: '!has(self.idleReplicaCount) || self.idleReplicaCount == 0 || (has(self.minReplicaCount) && self.idleReplicaCount
                < self.minReplicaCount)'
            - message: fallback needs a trigger that is neither cpu nor memory
              rule: '!has(self.fallback) || self.triggers.exists(t, t.type != ''cpu'' && t.type != ''memory'')'
            - message: fallback behavior scalingModifiers needs advanced.scalingModifiers.formula
              rule: '!has(self.fallback) || self.fallback.behavior != ''scalingModifiers'' || (has(self.advanced) && has(self.advanced.scalingModifiers)
                && has(self.advanced.scalingModifiers.formula))'
            - message: 'cpu and memory cannot wake a workload: set minReplicaCount to 1 or more, or add another trigger'
              rule: '!has(self.minReplicaCount) || self.minReplicaCount > 0 || (has(self.scaleTargetRef.kind) && !(self.scaleTargetRef.kind
                in [''Deployment'', ''StatefulSet''])) || self.triggers.exists(t, t.type != ''cpu'' && t.type != ''memory'')'
          status:
            description: What the autoscaler last saw and did.
            properties:
              authenticationsTypes:
                description: The names of the authentication resources in use, joined by commas.
                type: string
              compositeScalerName:
                description: Set to composite-metric when there is a formula.
                type: string
              conditions:
                description: The resource's state. The message of Scaling explains the size.
                items:
                  properties:
                    message:
                      description: The cause, for people. For Scaling, why the size is what it is.
                      type: string
                    reason:
                      description: The cause, in one word.
                      type: string
                    status:
                      description: True, False or Unknown.
                      type: string
                    type:
                      description: Ready, Active, Fallback, Paused or Scaling.
                      type: string
                  required:
                  - status
                  - type
                  type: object
                type: array
              externalMetricNames:
                description: The metric names of triggers other than cpu and memory.
                items:
                  type: string
                type: array
              health:
                additionalProperties:
                  properties:
                    numberOfFailures:
                      description: Reads that failed in a row.
                      format: int32
                      type: integer
                    status:
                      description: Happy or Failing.
                      type: string
                  type: object
                description: Failed reads by metric name, when fallback is set.
                type: object
              hpaName:
                description: The HPA that KEDA made. Sluice clears this when it takes over.
                type: string
              lastActiveTime:
                description: When a trigger was last seen active, in RFC 3339 form. Written when activity starts or ends.
                format: date-time
                type: string
              originalReplicaCount:
                description: The workload's size before it was first scaled.
                format: int32
                type: integer
              pausedReplicaCount:
                description: The size that the paused-replicas annotation holds.
                format: int32
                type: integer
              resourceMetricNames:
                description: The names of the cpu and memory metrics in use.
                items:
                  type: string
                type: array
              scaleTargetGVKR:
                description: The workload's type, as discovery gives it.
                properties:
                  group:
                    description: The API group.
                    type: string
                  kind:
                    description: The kind.
                    type: string
                  resource:
                    description: The plural name in API paths.
                    type: string
                  version:
                    description: The API version.
                    type: string
                required:
                - group
                - kind
                - resource
                - version
                type: object
              scaleTargetKind:
                description: The workload's API version and kind, such as apps/v1.Deployment.
                type: string
              triggersActivity:
                additionalProperties:
                  properties:
                    isActive:
                      description: Whether the reading is above the activation threshold.
                      type: boolean
                  type: object
                description: Activity by metric name.
                type: object
              triggersTypes:
                description: The trigger types in use, joined by commas.
                type: string
            type: object
        required:
        - spec
        type: object
    served: true
    storage: true
    subresources:
      status: {}
